// The process that checks one upload and records its run.

import { parseContract, RowgateError } from "@rowgate/core";
import { gateRecorded, Recorder } from "../recording/index.ts";
import type { Answer, Job } from "./job.ts";

const answer = (message: Answer) => new Promise((sent) => process.send?.(message, sent));

async function check({ source, trusted, ...job }: Job): Promise<Answer> {
  const recorder = await Recorder.open({ ...process.env, ROWGATE_SERVER: undefined }, { trusted });
  try {
    const contract = parseContract(job.contract, "contract");
    const onChecked = () => void answer({ checked: true });
    const { report } = await gateRecorded(source, { ...job, contract, keepClean: true, onChecked }, recorder);
    if (recorder.outage !== undefined) throw new Error(recorder.outage);
    return { run: report.id };
  } catch (error) {
    if (error instanceof RowgateError) return { problems: [...error.problems] };
    throw error;
  } finally {
    recorder.close();
  }
}

// Ctrl-C reaches the whole group, and it is for the server to end this process.
process.on("SIGINT", () => {});
process.once("disconnect", () => process.exit());
process.once("message", async (job: Job) => {
  await answer(await check(job));
  process.disconnect();
});
