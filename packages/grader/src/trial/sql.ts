// DuckDB cannot be interrupted inside a function, so a query has a process of its own, which can be killed.

import { type ChildProcess, fork } from "node:child_process";
import { rm } from "node:fs/promises";
import { scratchFolder } from "@rowgate/connectors/scratch";
import { counted, RowgateError } from "@rowgate/core";
import { next } from "../exercises/examiner/next.ts";
import { readText } from "../files/text.ts";
import { type CommandOptions, secondsOf } from "./command.ts";
import type { Order, Reply } from "./sql-child.ts";
import type { Validator } from "./trial.ts";

/** The bundle has it beside its chunks. */
const PROGRAM = new URL("./query.js", import.meta.url);

/** Loading DuckDB takes longer than most queries, so a process serves again. It keeps no program from ending. */
let idle: ChildProcess | undefined;

async function ask(order: Order, signal: AbortSignal) {
  const child = idle?.connected ? idle : fork(PROGRAM, { execArgv: [], stdio: ["ignore", "ignore", "inherit", "ipc"] });
  idle = undefined;
  const kill = () => child.kill("SIGKILL");
  signal.addEventListener("abort", kill);
  child.ref();
  child.channel?.ref();
  child.send(order);
  const outcome = await next<Reply>(child).finally(() => signal.removeEventListener("abort", kill));
  child.unref();
  child.channel?.unref();
  if ("message" in outcome && !child.killed && !idle) idle = child;
  else kill();
  return outcome;
}

/** A file with one DuckDB query, which returns the `_row` of each bad row of `batch`. It can read only its tables. */
export async function sqlValidator(file: string, options: CommandOptions = {}): Promise<Validator> {
  const seconds = secondsOf(options);
  const sql = await readText(file);

  return async (challenge, interruption) => {
    interruption?.throwIfAborted();
    const timeout = AbortSignal.timeout(seconds * 1000);
    const signal = AbortSignal.any(interruption ? [interruption, timeout] : [timeout]);
    const folder = scratchFolder();
    const outcome = await ask({ sql, challenge, folder }, signal).finally(() => rm(folder, { recursive: true }));
    interruption?.throwIfAborted();
    if ("ended" in outcome) {
      const problem = timeout.aborted
        ? { message: `the query was stopped after ${counted(seconds, "second")}`, hint: "`--timeout` gives it longer." }
        : { message: `the query's process ended with ${outcome.ended}` };
      throw new RowgateError({ ...problem, place: { file } });
    }
    const reply = outcome.message;
    if ("rows" in reply) return reply.rows;
    throw new RowgateError(reply.problems.map((problem) => ({ ...problem, place: { ...problem.place, file } })));
  };
}
