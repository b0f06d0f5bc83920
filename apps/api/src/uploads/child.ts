// The process that checks one upload and records its run.

import { parseContract, RowgateError } from "@rowgate/core";
import { startWatchdog } from "@rowgate/grader/watch";
import { gateRecorded, Recorder } from "../recording/index.ts";
import type { Answer, Job, Study } from "./job.ts";
import { companionFiles, explained } from "./without-pii.ts";

const [memory, seconds] = process.argv.slice(2).map(Number);
const limitTo = startWatchdog(memory);
const answer = (message: Answer) => new Promise((sent) => process.send?.(message, sent));

function onChecked(): void {
  limitTo(Infinity);
  answer({ checked: true });
}

async function check(job: Job): Promise<Answer> {
  const { source, name, out, at, trusted } = job;
  const recorder = await Recorder.open({ ...process.env, ROWGATE_SERVER: undefined }, { trusted });
  try {
    const contract = parseContract(job.contract, "contract");
    const options = { contract, name, out, at, with: await companionFiles(job), keepClean: true, onChecked };
    const { report } = await gateRecorded(source, options, recorder);
    if (recorder.outage !== undefined) throw new Error(recorder.outage);
    return { run: report.id };
  } finally {
    recorder.close();
  }
}

async function work(job: Job | Study): Promise<Answer> {
  try {
    return "task" in job ? { studied: await (await import("../inference/study.ts")).study(job) } : await check(job);
  } catch (error) {
    if (error instanceof RowgateError) return { problems: error.problems.map((problem) => explained(problem, job)) };
    throw error;
  }
}

// Ctrl-C reaches the whole group, and it is for the server to end this process.
process.on("SIGINT", () => {});
// The server may be gone before the watchdog knows it. An exit would wait for DuckDB's threads.
const die = () => process.kill(process.pid, "SIGKILL");
process.once("disconnect", die);
process.once("message", async (job: Job | Study) => {
  limitTo(seconds);
  await answer(await work(job));
  process.off("disconnect", die).disconnect();
});
