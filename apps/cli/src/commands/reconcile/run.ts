import { nameOf, reconcile } from "@rowgate/connectors";
import { counted, RowgateError } from "@rowgate/core";
import { readChosen } from "../../chosen-contract.ts";
import { EXIT } from "../../exit-status.ts";
import { interruption } from "../../interruption.ts";
import { inputsOf } from "../../standard-input.ts";
import { print } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { ReconcileFlags } from "./command.ts";
import { summarize } from "./summary.ts";

export async function run(first: string, second: string, given: ReconcileFlags): Promise<void> {
  const { json, limit, dataset, skip, ...flags } = given;
  if (flags.out !== undefined && !flags.key) {
    throw new RowgateError({ message: "`--out` lists keys, and there are none", hint: "Name them with `--key`." });
  }
  if (flags.contract === undefined && (dataset ?? skip) !== undefined) {
    throw new RowgateError({ message: "`--dataset` and `--skip` need `--contract`" });
  }
  const contract = flags.contract === undefined ? undefined : await readChosen(flags.contract, { dataset, skip });
  const signal = interruption();
  const [left, right] = inputsOf([first, second], signal);
  const found = await withProgress("Reading", (say) =>
    reconcile(left, right, {
      ...flags,
      contract,
      signal,
      most: limit,
      onProgress: ({ stage, rows }) => say(`${stage === "reading" ? "Reading" : "Comparing"}  ${counted(rows, "row")}`),
    }),
  );
  if (!found.agrees) process.exitCode = EXIT.blocked;
  const [a, b] = [left, right].map(nameOf);
  const names = a === b ? { left: `the first ${a}`, right: `the second ${b}` } : { left: a, right: b };
  print(found, json, (colours) => summarize(found, names, flags.out, colours));
}
