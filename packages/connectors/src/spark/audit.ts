// Reads the staged rows back as the target's types would hold them, and compares them with the clean ones.

import {
  code,
  describeReconciliation,
  type Publication,
  quote,
  type Report,
  RowgateError,
  reconciliationOf,
  type StagedColumn,
} from "@rowgate/core";
import { parseValue, SPARK } from "@rowgate/core/sql";
import { decimal, isNumber } from "@rowgate/core/values";
import type { Cell } from "../sql/cell.ts";
import { type Batch, IS_CLEAN, sumOf } from "./batch.ts";
import type { Session } from "./session.ts";
import { haveSameFields } from "./types.ts";

/** A column of clean output, with its type where it is staged and the target's column for it. */
export interface Pair extends StagedColumn, Cell {
  pii: boolean;
  staged: string;
  column: { name: string; type: string };
}

export async function audit(
  session: Session,
  { shown, batch, pairs, report }: { shown: string; batch: Batch; pairs: Pair[]; report: Report },
): Promise<Publication["audit"]> {
  const asHeld = ({ output, staged, column }: Pair) =>
    staged === column.type ? output : `try_cast(try_cast(${output} as ${column.type}) as ${staged})`;
  const changed = pairs.filter(({ staged, column }) => staged !== column.type);
  const reshaped = changed.find(({ staged, column }) => !haveSameFields(staged, column.type));
  if (reshaped) {
    const { name, staged, column } = reshaped;
    throw new RowgateError({
      message: `${shown} has ${code(name)} as ${column.type}, where the batch has ${staged}, and is left as it was`,
      hint: "A struct must have the target's fields, in the same order.",
    });
  }
  const summed = pairs.filter(({ type }) => isNumber(type));
  const items = [
    "count(*)",
    ...changed.map(
      (pair) => `min(if(${asHeld(pair)} <=> ${pair.output}, null, cast(${pair.output} as ${SPARK.types.text})))`,
    ),
    ...summed.flatMap((pair) => [pair.output, asHeld(pair)].map((sql) => sumOf({ ...pair.value, sql }))),
  ];
  const [[rows, ...figures]] = await session.select(items, `${batch.from} where ${IS_CLEAN}`);
  for (const { name, pii, column } of changed) {
    const lost = figures.shift();
    if (typeof lost !== "string") continue;
    const what = pii ? `a value of ${code(name)}` : `${name} ${quote(lost)}`;
    throw new RowgateError({
      message: `${shown} cannot hold ${what} exactly as ${column.type}, and is left as it was`,
      hint: "Give the column a wider type, round the value in the contract, or set such rows aside with a rule.",
    });
  }

  const sums = figures.map((sum) => parseValue(sum ?? "0", "decimal") ?? decimal.ZERO);
  const found = reconciliationOf(
    summed.map(({ name }) => name),
    {
      left: { rows: report.rows.clean, sums: sums.filter((_, i) => i % 2 === 0) },
      right: { rows: Number(rows), sums: sums.filter((_, i) => i % 2 === 1) },
    },
  );
  const withheld = pairs.filter(({ pii }) => pii).map(({ name }) => name);
  if (!found.agrees) {
    const differences = describeReconciliation(found, { left: "the batch", right: "the staged table" }, withheld);
    throw new RowgateError({
      message: `the staged rows did not reconcile, and ${shown} is left as it was: ${differences}`,
    });
  }
  const shownSums = found.sums.filter(({ column }) => !withheld.includes(column));
  return {
    rows: { clean: found.rows.left, target: found.rows.right },
    sums: shownSums.map(({ column, left, right }) => ({ column, clean: left, target: right })),
  };
}
