import { describeFailures, makeRound, peekWorkspace, Recorder } from "@rowgate/api";
import { counted, RowgateError } from "@rowgate/core";
import { environmentFor } from "../../history.ts";
import { MARKS } from "../../terminal/marks.ts";
import { print, warn } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";
import type { MonitorFlags } from "./command.ts";

export async function run({ json, server }: MonitorFlags): Promise<void> {
  const environment = environmentFor(server);
  const recorder = await Recorder.open(environment);
  const warnings = await recorder.finish();
  if (recorder.outage !== undefined) throw new RowgateError({ message: recorder.outage });

  // A shared server judges its own datasets. This machine's outbox may still hold lineage events.
  const round = await makeRound(peekWorkspace(environment));
  for (const warning of [...warnings, ...describeFailures(round)]) warn(warning);
  const { datasets, late, sent, waiting } = round;
  print({ ...round, recorded: recorder.caughtUp }, json, ({ red, bold }) => [
    ...late.map(
      ({ dataset, message }) => `${red(MARKS.block.symbol)} ${bold(printable(dataset))}  ${printable(message)}`,
    ),
    `${counted(datasets, "dataset")}, ${late.length} late. ${counted(sent, "message")} sent, ${waiting} waiting.`,
    ...(recorder.caughtUp > 0 ? [`Recorded ${counted(recorder.caughtUp, "run")} that had been waiting.`] : []),
  ]);
}
