import { gateRecorded, Recorder } from "@rowgate/api/recording";
import { type GateOptions, type Input, readContract } from "@rowgate/connectors";
import { counted, RowgateError } from "@rowgate/core";
import { EXIT } from "../../exit-status.ts";
import { environmentFor } from "../../history.ts";
import { interruption } from "../../interruption.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { warn } from "../../terminal/output.ts";
import { printableJson } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { CheckFlags } from "./command.ts";
import { summarize } from "./summary.ts";

const STANDARD_INPUT = "-";

const STAGES = { reading: "Checking", comparing: "Comparing keys", writing: "Writing" };

export async function run(
  source: string,
  { json, server, with: companions = {}, ...flags }: CheckFlags,
): Promise<void> {
  if ([source, ...Object.values(companions)].filter((name) => name === STANDARD_INPUT).length > 1) {
    throw new RowgateError({ message: "standard input is named twice", hint: "Only one source can be `-`." });
  }
  const contract = await readContract(flags.contract);
  const signal = interruption();
  const tables = Object.fromEntries(Object.entries(companions).map(([name, table]) => [name, inputOf(table, signal)]));
  const recorder = await Recorder.open(environmentFor(server), { readOnly: flags.dryRun });

  try {
    const run = await withProgress("Reading", (say) => {
      const onProgress: GateOptions["onProgress"] = ({ stage, share, rows }) =>
        say(`${STAGES[stage]}  ${Math.floor(share * 100)}%  ${counted(rows, "row")}`);
      return gateRecorded(inputOf(source, signal), { ...flags, contract, with: tables, signal, onProgress }, recorder);
    });
    if (run.report.status === "blocked") process.exitCode = EXIT.blocked;
    process.stdout.write(json ? printableJson(run.report) : summarize(run, coloursOf(process.stdout)));
  } finally {
    for (const warning of await recorder.finish()) warn(warning);
  }
}

function inputOf(source: string, signal: AbortSignal): Input {
  if (source !== STANDARD_INPUT) return source;
  // A read from a silent pipe would otherwise outlast the interruption.
  signal.addEventListener("abort", () => process.stdin.destroy(signal.reason));
  return process.stdin;
}
