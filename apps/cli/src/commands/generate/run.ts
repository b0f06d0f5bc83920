import { RowgateError } from "@rowgate/core";
import { writeBatch, writeHistory } from "@rowgate/datagen";
import { interruption } from "../../interruption.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { printableJson } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { GenerateFlags } from "./command.ts";
import { subjectOf } from "./subject.ts";
import { summarize } from "./summary.ts";

export async function run(name: string, { json, days, ...flags }: GenerateFlags): Promise<void> {
  if (flags.end !== undefined && days === undefined) {
    throw new RowgateError({ message: "`--end` is the last date of a history", hint: "Give `--days` too." });
  }
  const subject = await subjectOf(name);
  const options = { ...flags, signal: interruption() };
  const made = await withProgress("Generating", async () =>
    days === undefined ? writeBatch(subject, options) : writeHistory(subject, { ...options, days }),
  );
  process.stdout.write(json ? printableJson(made) : summarize(made, coloursOf(process.stdout)));
}
