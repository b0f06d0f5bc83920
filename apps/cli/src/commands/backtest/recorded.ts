import { historyOf, Recorder } from "@rowgate/api";
import { code, parseContract, RowgateError } from "@rowgate/core";
import type { Batch, MonitorSettings } from "@rowgate/core/monitors";

const END_OF_TIME = Date.parse("9999-12-31T00:00:00Z");

/** Those of the dataset's current contract. */
export async function recordedSettings(dataset: string, environment: NodeJS.ProcessEnv): Promise<MonitorSettings> {
  const text = await historyOf(environment).contract(dataset);
  return text === undefined ? {} : parseContract(text, `the contract of ${dataset}`);
}

/** A dataset's latest batches with their profiles, oldest first. */
export async function readRecorded(dataset: string, count: number, environment: NodeJS.ProcessEnv): Promise<Batch[]> {
  const recorder = await Recorder.open(environment, { readOnly: true });
  const batches: Batch[] = [];
  // One read holds only the profiles that one batch is judged by, so this goes back a read at a time.
  for (let at = END_OF_TIME; batches.length < count; at = batches[0].at - 1) {
    const read = (await recorder.read({ dataset, at, source: "" })) ?? [];
    const newest = read.at(-1)?.at;
    if (newest === undefined) break;
    const unprofiled = read.findLast(({ profile }) => !profile)?.at ?? -Infinity;
    batches.unshift(...read.filter((batch) => batch.at > unprofiled || batch.at === newest));
  }
  recorder.close();
  if (recorder.outage) throw new RowgateError({ message: recorder.outage });
  if (batches.length > 0) return batches.slice(-count);
  const hint = "Give a CSV file with the columns `at` and `rows`, or a dataset that `rowgate runs` lists.";
  throw new RowgateError({ message: `there is no file or recorded dataset named ${code(dataset)}`, hint });
}
