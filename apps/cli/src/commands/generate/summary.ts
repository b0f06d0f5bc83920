import { join } from "node:path";
import { counted, grouped } from "@rowgate/core";
import type { BatchInFolder, Gap, HistoryInFolder } from "@rowgate/datagen";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { headline, MARKS } from "../../terminal/marks.ts";

export function summarize(made: BatchInFolder | HistoryInFolder, colours: Colours): string {
  const { title, details, data } = "batches" in made ? ofHistory(made) : ofBatch(made);
  const files = [...data, ["Contract", made.files.contract], ["Truth", made.files.truth], ["Seed", made.seed]];
  return paragraphs([
    [headline(MARKS.pass, `${made.dataset}: ${title}`, colours)],
    aligned(details, [undefined, colours.bold]),
    "batches" in made ? [] : describeMismatches(made, colours),
    describeGaps(made.gaps, colours),
    aligned(files, [colours.dim]),
  ]);
}

function ofBatch({ rows, bad, kinds, files }: BatchInFolder) {
  return {
    title: `${counted(rows, "row")}, ${grouped(bad)} bad and ${grouped(rows - bad)} clean`,
    details: kinds.map(({ rows, kind, description }) => [rows, kind, description]),
    data: [["Batch", files.batch], ...Object.values(files.companions).map((path) => ["With", path])],
  };
}

function ofHistory({ batches, incidents, files }: HistoryInFolder) {
  const rows = batches.reduce((sum, batch) => sum + batch.rows, 0);
  return {
    title: `${counted(batches.length, "day")}, ${counted(rows, "row")} and ${counted(incidents.length, "incident")}`,
    details: incidents.map(({ date, kind, column, description }) => [
      date,
      kind,
      column === undefined ? description : `${column}: ${description}`,
    ]),
    data: [["Batches", join(files.folder, "days")]],
  };
}

function describeMismatches({ mismatches }: BatchInFolder, { bold }: Colours): string[] {
  const lines = mismatches.flatMap(({ count, kind, description }) => (count > 0 ? [[count, kind, description]] : []));
  return lines.length > 0
    ? ["  The batch does not reconcile, which makes no row bad:", ...aligned(lines, [undefined, bold])]
    : [];
}

function describeGaps(gaps: readonly Gap[], { bold, cyan }: Colours): string[] {
  if (gaps.length === 0) return [];
  const lines = gaps.map(({ rule, message }) => [rule, message]);
  return [
    `  ${cyan(`${MARKS.warn.symbol} No defect tests ${gaps.length === 1 ? "this rule" : "these rules"}`)}`,
    ...aligned(lines, [bold]).map((line) => `  ${line}`),
  ];
}
