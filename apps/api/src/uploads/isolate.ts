// A contract can take hours and a batch can exhaust memory, so a check has a process of its own, which can be killed.

import { fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { OUT_OF_TIME, PATIENCE } from "@rowgate/grader/watch";
import type { Environment } from "../workspace/folder.ts";
import type { Answer, Job, Study } from "./job.ts";

/** The bundle has it beside its chunks. */
const PROGRAM = new URL("./upload.js", import.meta.url);

export type Ending = Exclude<Answer, { checked: true }> | { stopped: "time" | "memory" | "fault" | "shutdown" };

/** Settles when the process is gone, so that its files can be removed. */
export function checkApart(
  job: Job | Study,
  env: Environment,
  { seconds, memory }: { seconds: number; memory: number },
  shutdown: AbortSignal,
): Promise<Ending> {
  return new Promise((resolve, reject) => {
    const child = fork(PROGRAM, [memory, seconds].map(String), {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    let ending: Ending = { stopped: "fault" };
    const stop = (stopped: "time" | "shutdown") => {
      ending = { stopped };
      child.kill("SIGKILL");
    };
    const onShutdown = () => stop("shutdown");
    const timer = setTimeout(stop, PATIENCE * seconds * 1000, "time");
    shutdown.addEventListener("abort", onShutdown);
    const release = () => {
      clearTimeout(timer);
      shutdown.removeEventListener("abort", onShutdown);
    };

    child.on("spawn", () => {
      // Requests come first when the cores are busy.
      if (child.pid) setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
      child.send(job);
    });
    child.on("message", (answer: Answer) => {
      if ("checked" in answer) release();
      else ending = answer;
    });
    child.on("error", reject);
    child.on("close", (_, signal) => {
      release();
      if (!("stopped" in ending) || child.killed) resolve(ending);
      else if (signal === OUT_OF_TIME) resolve({ stopped: "time" });
      // Its watchdog or the system killed it, for want of memory.
      else resolve(signal === "SIGKILL" ? { stopped: "memory" } : ending);
    });
  });
}
