// The checks that read whole tables.

import { type Contract, fieldsOf, type ReconcileRule } from "../contract/model.ts";
import type { Answer } from "../engine/database.ts";
import { describeReconciliation, type Reconciliation } from "../reconcile/reconciliation.ts";
import { code, counted, listed, shorten } from "../wording.ts";
import type { Verdict } from "./result.ts";

const MOST_COLUMNS = 6;

/** For a query that names no records of the batch. */
export function judgeAnswer({ rows, first, hint }: Extract<Answer, { rows: number }>): Verdict {
  if (rows === 0) return { outcome: "passed", observed: 0, message: "the query returns no row", hint };
  const shown = first.map((cells) => {
    const values = cells.map(([column, value]) => `${shorten(column)} ${value === null ? "missing" : shorten(value)}`);
    return listed(values, "and", MOST_COLUMNS);
  });
  const some = shown.length > 0 ? `: ${shown.join("; ")}${rows > shown.length ? "; …" : ""}` : "";
  return { outcome: "failed", observed: rows, message: `the query returns ${counted(rows, "row")}${some}`, hint };
}

export function judgeReconciliation({ table }: ReconcileRule, contract: Contract, found: Reconciliation): Verdict {
  const withheld = fieldsOf(contract).flatMap(({ name, pii }) => (pii ? [name] : []));
  // A key that the batch lacks is the companion's value, and only that table's own contract says whether it is `pii`.
  const keys = found.keys && {
    ...found.keys,
    differences: found.keys.differences.filter(({ kind }) => kind !== "extra"),
  };
  const message = describeReconciliation({ ...found, keys }, { left: "the clean rows", right: code(table) }, withheld);
  if (found.agrees) return { outcome: "passed", message };
  return { outcome: "failed", message, hint: found.keys && "`rowgate reconcile` lists every key that differs." };
}
