import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { adviserIn } from "@rowgate/api/adviser";
import { attempt } from "@rowgate/connectors";
import { inferFile } from "@rowgate/connectors/inference";
import { counted, RowgateError, shorten } from "@rowgate/core";
import type { Inference } from "@rowgate/core/inference";
import { interruption } from "../../interruption.ts";
import { inputsOf } from "../../standard-input.ts";
import type { Colours } from "../../terminal/colours.ts";
import { aligned } from "../../terminal/layout.ts";
import { print, warn } from "../../terminal/output.ts";
import { printable, printableLines } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { InferFlags } from "./command.ts";

const MOST_LISTED = 10;

export async function run(source: string, { out, force, ai, json, ...flags }: InferFlags): Promise<void> {
  if (out !== undefined && existsSync(out)) refuseToReplace(out, source, force);
  const adviser = ai ? adviserIn(process.env) : undefined;
  const signal = interruption();
  const [input] = inputsOf([source], signal);
  const inference = await withProgress("Studying", () => inferFile(input, { ...flags, adviser, signal }));
  const { contract, warnings } = inference;
  if (out !== undefined) {
    attempt(`cannot write ${out}`, () => {
      mkdirSync(dirname(out), { recursive: true });
      writeFileSync(out, contract);
    });
  }
  if (json || out !== undefined) print(inference, json, (colours) => summarize(inference, out ?? "", colours));
  else process.stdout.write(process.stdout.isTTY ? printableLines(contract) : contract);
  for (const warning of warnings) warn(warning);
}

/** A contract that is there may hold someone's edits. */
function refuseToReplace(out: string, source: string, force?: boolean): void {
  const [target, read] = [statSync(out), existsSync(source) ? statSync(source) : undefined];
  if (target.ino === read?.ino && target.dev === read.dev)
    throw new RowgateError({ message: `${out} is the source itself` });
  if (force || !target.isFile() || target.size === 0) return;
  throw new RowgateError({
    message: `${out} exists already`,
    hint: "Name another file, or pass --force to replace it.",
  });
}

function summarize({ rows, rules, rule_count }: Inference, out: string, { bold, dim, green }: Colours): string[] {
  const flagging = rules.filter(({ flagged }) => flagged > 0).sort((a, b) => b.flagged - a.flagged);
  const listed = flagging.slice(0, MOST_LISTED).map(({ id, flagged, evidence }) => [shorten(id), flagged, evidence]);
  const more = flagging.length - listed.length;
  return [
    `${green("✔")} Wrote ${bold(printable(out))}: ${counted(rule_count, "rule")} from ${counted(rows, "row")}`,
    "",
    flagging.length === 0
      ? "None of them flags a row of this batch."
      : "These flag rows of this batch, so read them first:",
    ...aligned(listed, [undefined, undefined, dim]),
    ...(more > 0 ? [dim(`  and ${more} more`)] : []),
  ];
}
