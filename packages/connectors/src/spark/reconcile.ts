// The `reconcile` check, as one grouping of both tables.

import {
  DIFFERENCES,
  type Difference,
  fieldsOf,
  type ReconcileRule,
  type Reconciliation,
  reconciliationOf,
  type Sides,
  sumsOf,
} from "@rowgate/core";
import { anyOf, counterpart, MOST_LISTED, type Plan, parseValue, SPARK, spell } from "@rowgate/core/sql";
import { decimal } from "@rowgate/core/values";
import type { Row } from "../sql/row.ts";
import { type Batch, IS_CLEAN } from "./batch.ts";
import type { Companions } from "./companions.ts";
import type { Session } from "./session.ts";

const SIDES = ["left", "right"] as const;

export async function reconcile(
  { session, companions, plan: { contract } }: { session: Session; companions: Companions; plan: Plan },
  batch: Batch,
  rule: ReconcileRule,
): Promise<Reconciliation> {
  const fields = [...new Set([...rule.key, ...rule.sum])];
  const other = await companions.read(
    rule.id,
    rule.table,
    fields.map((field) => counterpart(contract, field, rule)),
  );
  const valuesOf = (field: number) => ({
    left: batch.cells[field].value,
    right: other.columns[fields.indexOf(field)].value,
  });
  const placesOf = (field: number) => Math.max(...SIDES.map((side) => valuesOf(field)[side].places));
  const keys = rule.key.map((_, i) => `key_${i}`);
  // Each side's count and sums, and beside them the other's.
  const amounts = SIDES.flatMap((side) => ["rows", ...rule.sum.keys()].map((amount) => `${side}_${amount}`));
  const rowsOf = (side: keyof Sides<unknown>) => {
    const sums = rule.sum.map(
      (field) => `cast(coalesce(${valuesOf(field)[side].sql}, 0) as decimal(${SPARK.precision}, ${placesOf(field)}))`,
    );
    const [own, none] = [
      ["1", ...sums],
      ["0", ...sums.map(() => "0")],
    ];
    return [
      ...rule.key.map((field) => valuesOf(field)[side].sql),
      ...(side === "left" ? [...own, ...none] : [...none, ...own]),
    ];
  };
  const isRead = `not ${anyOf(other.columns.map(({ rejected }) => rejected)) ?? "false"}`;
  const both = `(select _row, true, ${rowsOf("left")} from ${batch.from} where ${IS_CLEAN}
    union all select null, ${isRead}, ${rowsOf("right")} from ${other.view}) as sides(_row, is_read, ${[...keys, ...amounts]})`;

  const totalsIn = (row: Row) => {
    const [left, right] = [row.slice(0, amounts.length / 2), row.slice(amounts.length / 2)].map(([rows, ...sums]) => ({
      rows: Number(rows),
      sums: sums.map((sum) => parseValue(sum ?? "0", "decimal") ?? decimal.ZERO),
    }));
    return { left, right };
  };
  const [all] = await session.select(
    amounts.map((amount) => `sum(${amount})`),
    both,
  );
  const { left, right } = totalsIn(all);
  const totals = { left, right: { ...right, unreadable: other.unread } };
  const [columns, summed] = [rule.key, rule.sum].map((some) => some.map((field) => fieldsOf(contract)[field].name));
  if (keys.length === 0) return reconciliationOf(summed, totals);

  const agrees = ["rows", ...rule.sum.keys()].map((amount) => `left_${amount} = right_${amount}`).join(" and ");
  const kind = `case when right_rows = 0 then 'missing' when left_rows = 0 then 'extra' when ${agrees} then 'matched' else 'different' end`;
  const groups = `select ${keys}, min(_row) as _row, ${amounts.map((name) => `sum(${name}) as ${name}`)} from ${both} where is_read group by ${keys}`;
  const compared = await session.hold(`select *, ${kind} as kind from (${groups})`);
  const counts = new Map(
    (await session.select(["kind", "count(*)"], `${compared} group by kind`)).map(([kind, count]) => [
      kind,
      Number(count),
    ]),
  );
  const spelled = rule.key.map((field, i) =>
    spell(SPARK, { sql: keys[i], places: placesOf(field) }, fieldsOf(contract)[field].type),
  );
  const differences: Difference[] = [];
  for (const kind of DIFFERENCES.filter((kind) => counts.has(kind))) {
    const first = `(select * from ${compared} where kind = '${kind}' order by _row, ${keys} limit ${MOST_LISTED})`;
    for (const [row, ...rest] of await session.select(["_row", ...spelled, ...amounts], first)) {
      const { left, right } = totalsIn(rest.slice(keys.length));
      const [rows, sums] = [
        { left: left.rows, right: right.rows },
        sumsOf(summed, { left: left.sums, right: right.sums }),
      ];
      differences.push({ kind, key: rest.slice(0, keys.length), row: Number(row), rows, sums });
    }
  }
  const [matched, missing, extra, different] = ["matched", ...DIFFERENCES].map((kind) => counts.get(kind) ?? 0);
  return reconciliationOf(summed, totals, { columns, matched, missing, extra, different, differences });
}
