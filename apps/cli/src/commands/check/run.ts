import { gateRecorded, Recorder } from "@rowgate/api/recording";
import type { GateOptions } from "@rowgate/connectors";
import { counted, RowgateError } from "@rowgate/core";
import { readChosen } from "../../chosen-contract.ts";
import { EXIT } from "../../exit-status.ts";
import { environmentFor } from "../../history.ts";
import { interruption } from "../../interruption.ts";
import { batchWith } from "../../standard-input.ts";
import { printAnnotated } from "../../terminal/annotations.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { warn } from "../../terminal/output.ts";
import { printableJson } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import { annotationsOf } from "./annotations.ts";
import type { CheckFlags } from "./command.ts";
import { withJunit } from "./junit.ts";
import { summarize } from "./summary.ts";

const STAGES = { reading: "Checking", comparing: "Comparing keys", writing: "Writing" };

export async function run(source: string, { junit, ...flags }: CheckFlags): Promise<void> {
  await (junit ? withJunit(junit, () => check(source, flags)) : check(source, flags));
}

async function check(source: string, { json, server, dataset, skip, with: companions = {}, ...flags }: CheckFlags) {
  if (flags.contract === undefined) {
    const hint =
      "`rowgate infer SOURCE --out contract.yaml` proposes one. An ODCS, dbt or Table Schema file works too.";
    throw new RowgateError({ message: "a check needs a contract: name it with `--contract FILE`", hint });
  }
  const signal = interruption();
  const { input, tables } = batchWith(source, companions, signal);
  const contract = await readChosen(flags.contract, { dataset, skip });
  const recorder = await Recorder.open(environmentFor(server), { readOnly: flags.dryRun });

  try {
    const run = await withProgress("Reading", (say) => {
      const onProgress: GateOptions["onProgress"] = ({ stage, share, rows }) =>
        say(`${STAGES[stage]}  ${Math.floor(share * 100)}%  ${counted(rows, "row")}`);
      return gateRecorded(input, { ...flags, contract, with: tables, signal, onProgress, ownsProcess: true }, recorder);
    });
    if (run.report.status === "blocked") process.exitCode = EXIT.blocked;
    const output = json ? printableJson(run.report) : summarize(run, coloursOf(process.stdout));
    printAnnotated(output, json, () => annotationsOf(run.report, source));
    return run.report;
  } finally {
    for (const warning of await recorder.finish()) warn(warning);
  }
}
