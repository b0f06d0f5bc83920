import { spawn } from "node:child_process";
import { once } from "node:events";
import { counted, RowgateError } from "@rowgate/core";

const WINDOWS = process.platform === "win32";

/** A path as one word of a command. A plain one is left bare, so that it may also stand inside a program's text. */
export function shellWord(path: string): string {
  if (WINDOWS) return /^[\w.:\\~-]+$/.test(path) ? path : `"${path}"`;
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

interface Limits {
  /** The file descriptor that gets its standard output. */
  output: number;
  seconds: number;
  signal?: AbortSignal;
}

/** Runs a command to its end, and rejects unless it succeeds. Nothing that it started outlives it. */
export async function runShell(command: string, { output, seconds, signal }: Limits): Promise<void> {
  signal?.throwIfAborted();
  const child = spawn(command, { shell: true, detached: !WINDOWS, stdio: ["ignore", output, "inherit"] });
  const stop = () => {
    if (WINDOWS || child.pid === undefined) child.kill("SIGKILL");
    else endGroup(child.pid);
  };
  const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
  for (const cause of [deadline, signal]) cause?.addEventListener("abort", stop);
  try {
    await once(child, "exit");
  } finally {
    for (const cause of [deadline, signal]) cause?.removeEventListener("abort", stop);
    stop();
  }
  signal?.throwIfAborted();
  if (child.exitCode === 0) return;
  if (deadline.aborted) {
    const message = `the command was stopped after ${counted(seconds, "second")}`;
    throw new RowgateError({ message, hint: "Allow it more with `--timeout`." });
  }
  if (child.signalCode) throw new RowgateError({ message: `the command was ended by ${child.signalCode}` });
  const hint =
    child.exitCode === 127
      ? "The shell did not find it."
      : "What it wrote may be unfinished, so it is not scored. If that is how it reports bad rows, add `|| true`.";
  throw new RowgateError({ message: `the command exited with status ${child.exitCode}`, hint });
}

function endGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The group has no process left.
  }
}
