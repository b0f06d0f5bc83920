import { gateRecorded, Recorder } from "@rowgate/api/recording";
import { type GateOptions, readContract } from "@rowgate/connectors";
import { counted } from "@rowgate/core";
import { EXIT } from "../../exit-status.ts";
import { environmentFor } from "../../history.ts";
import { interruption } from "../../interruption.ts";
import { inputsOf } from "../../standard-input.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { warn } from "../../terminal/output.ts";
import { printableJson } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { CheckFlags } from "./command.ts";
import { summarize } from "./summary.ts";

const STAGES = { reading: "Checking", comparing: "Comparing keys", writing: "Writing" };

export async function run(
  source: string,
  { json, server, with: companions = {}, ...flags }: CheckFlags,
): Promise<void> {
  const contract = await readContract(flags.contract);
  const signal = interruption();
  const [input, ...others] = inputsOf([source, ...Object.values(companions)], signal);
  const tables = Object.fromEntries(Object.keys(companions).map((name, index) => [name, others[index]]));
  const recorder = await Recorder.open(environmentFor(server), { readOnly: flags.dryRun });

  try {
    const run = await withProgress("Reading", (say) => {
      const onProgress: GateOptions["onProgress"] = ({ stage, share, rows }) =>
        say(`${STAGES[stage]}  ${Math.floor(share * 100)}%  ${counted(rows, "row")}`);
      return gateRecorded(input, { ...flags, contract, with: tables, signal, onProgress }, recorder);
    });
    if (run.report.status === "blocked") process.exitCode = EXIT.blocked;
    process.stdout.write(json ? printableJson(run.report) : summarize(run, coloursOf(process.stdout)));
  } finally {
    for (const warning of await recorder.finish()) warn(warning);
  }
}
