import { coverageOfFile } from "@rowgate/connectors/inference";
import { counted, wholePercent } from "@rowgate/core";
import type { Coverage, Gap } from "@rowgate/core/inference";
import { readChosen } from "../../chosen-contract.ts";
import { EXIT } from "../../exit-status.ts";
import { interruption } from "../../interruption.ts";
import { batchWith } from "../../standard-input.ts";
import type { Colours } from "../../terminal/colours.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { CoverageFlags } from "./command.ts";

export async function run(
  source: string,
  { json, dataset, skip, min = 0, with: companions = {}, ...flags }: CoverageFlags,
): Promise<void> {
  const contract = await readChosen(flags.contract, { dataset, skip });
  const signal = interruption();
  const { input, tables } = batchWith(source, companions, signal);
  const coverage = await withProgress("Injecting defects", () =>
    coverageOfFile(input, { ...flags, contract, with: tables, signal }),
  );
  if (coverage.score < min) process.exitCode = EXIT.failed;
  print(coverage, json, (colours) => summarize(coverage, min, colours));
}

function summarize({ dataset, score, rows, gaps, covered }: Coverage, min: number, colours: Colours): string[] {
  const { bold, dim, green, red, yellow } = colours;
  const mark = score < min ? red("✖") : gaps.length > 0 ? yellow("▲") : green("✔");
  const shortfall = score < min ? `, below the ${Number((min * 100).toFixed(2))}% required` : "";
  const kinds = counted(gaps.length + covered.length, "kind");
  const describe = ({ column, description, injected, stopped, suggestion, under }: Gap) => [
    `  ${bold(printable(column))}  ${printable(description)}${stopped > 0 ? dim(` (${stopped} of ${injected} stopped)`) : ""}`,
    `      ${dim(`${under}:`)} ${printable(suggestion)}`,
  ];
  return [
    `${mark} ${bold(printable(dataset))}: coverage ${wholePercent(score)}${shortfall}`,
    dim(`  It stops ${covered.length} of ${kinds} of defect, put into ${counted(rows, "clean row")}.`),
    ...(gaps.length > 0
      ? ["", "These got through, and the rule below each would stop it:", ...gaps.flatMap(describe)]
      : []),
  ];
}
