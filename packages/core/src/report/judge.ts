// Turns measurements into outcomes and a status, whichever engine took them.

import { type BatchRule, type Contract, fieldsOf, isBatchRule, type ReconcileRule } from "../contract/model.ts";
import { columnsRead, type RowCheck, rowChecksOf } from "../engine/checklist.ts";
import { treeOfField } from "../engine/plan.ts";
import { columnsOf } from "../expression/tree.ts";
import { type Batch, batchOf } from "../monitors/batch.ts";
import { latest } from "../monitors/history.ts";
import { describeColumn, type Profiled } from "../profile/describe.ts";
import { isJson } from "../records/layout.ts";
import type { Decimal } from "../values/decimal.ts";
import { printValue } from "../vector/print.ts";
import { code, counted, grouped } from "../wording.ts";
import { judgeBatchRule, type Moment } from "./judge-batch.ts";
import { judgeMonitors } from "./judge-monitors.ts";
import { headerMayBeData, judgeSchema, judgeSize, SKIPPED_IN_REPAIR } from "./judge-structure.ts";
import { judgeAnswer, judgeReconciliation } from "./judge-tables.ts";
import type { Measurements } from "./measurements.ts";
import { resultOf, type Verdict } from "./result.ts";
import type { CheckResult, ColumnProfile, Report, Status } from "./schema.ts";
import { isBroken } from "./words.ts";

export type Judgement = Pick<Report, "status" | "source" | "rows" | "checks" | "columns" | "monitors">;

/** `batches` are the dataset's others, oldest first, if the run has a history. */
export function judge(contract: Contract, measured: Measurements, now: Decimal, batches?: readonly Batch[]): Judgement {
  const at = printValue(now, "timestamp");
  const history = batches && latest(batches, Date.parse(at), batches.length);
  const rowChecks = rowChecksOf(contract, isJson(measured.source.format));
  const batchRules = contract.rules.filter((rule) => isBatchRule(rule) || rule.kind === "reconcile");
  const checks = [
    ...judgeSchema(contract, measured),
    ...rowChecks.map((check) => resultOf(check, judgeRows(check, contract, measured))),
    ...batchRules.map((rule) => resultOf(rule, judgeWhole(rule, contract, measured, { now, history }))),
    ...judgeSize(contract, measured),
    ...contract.skipped.map(([id, message]) =>
      resultOf({ id, dimension: "validity", onFail: "warn" }, { outcome: "skipped", message }),
    ),
  ];
  const hidesHeader = headerMayBeData(contract, measured);
  const { source } = measured;
  const known = new Set([...contract.columns.map(({ name }) => name), ...source.matched.map(({ header }) => header)]);
  const found = {
    source: { ...source, columns: source.columns.filter((name) => !hidesHeader || known.has(name)) },
    rows: countRows(measured),
    checks,
    columns: profileOf(contract, measured).filter(({ origin }) => !hidesHeader || origin !== "extra"),
  };
  const watched = judgeMonitors(contract, batchOf({ ...found, at, published: false }), history, measured.repair);
  const all = [...checks, ...watched.checks];
  return { ...found, status: statusOf(all), checks: all, monitors: watched.monitors };
}

function statusOf(checks: readonly CheckResult[]): Status {
  const actions = new Set(checks.filter(isBroken).map((check) => check.on_fail));
  if (actions.has("block")) return "blocked";
  return actions.has("quarantine") ? "quarantined" : actions.has("warn") ? "warned" : "passed";
}

function countRows({ received, quarantined }: Measurements): Report["rows"] {
  const clean = received - quarantined;
  const valid_percentage = quarantined === 0 ? 100 : Math.min(99.9, Math.round((1000 * clean) / received) / 10);
  return { received, clean, quarantined, valid_percentage };
}

const NOT_RUN: Verdict = { outcome: "error", message: "not run" };

/** The verdict on a rule that reads a column which the source lacks. */
function withoutColumn(read: number[], { columns }: Contract, { structure }: Measurements): Verdict | undefined {
  const absent = read.filter((column) => structure.absent.has(column)).map((column) => columns[column]);
  const needed = absent.find(({ mayBeAbsent }) => !mayBeAbsent);
  if (needed) return { outcome: "error", message: `the source lacks ${code(needed.name)}` };
  return absent.length > 0 ? { outcome: "skipped", message: `${code(absent[0].name)} is absent` } : undefined;
}

function judgeRows(check: RowCheck, contract: Contract, measured: Measurements): Verdict {
  const outcome = measured.outcomes.get(check.id);
  if (!outcome && check.kind === "sql") return judgeQuery(check.id, contract, measured);
  if (!outcome) {
    return withoutColumn(columnsRead(check, contract), contract, measured) ?? NOT_RUN;
  }
  const { failed, notEvaluated, hint } = outcome;
  const counts = { failed_rows: failed, not_evaluated: notEvaluated };
  if (failed === 0) return { outcome: "passed", ...counts, message: "no row fails", hint };
  const message = `${grouped(failed)} of ${counted(measured.received, "row")} ${failed === 1 ? "fails" : "fail"}`;
  return { outcome: "failed", ...counts, message: `${message}: ${complaintOf(check, contract)}`, hint };
}

function judgeQuery(id: string, contract: Contract, measured: Measurements): Verdict {
  if (measured.repair) return SKIPPED_IN_REPAIR;
  const answer = measured.answers?.get(id);
  if (answer && "rows" in answer) return judgeAnswer(answer);
  return withoutColumn([...contract.columns.keys()], contract, measured) ?? NOT_RUN;
}

function complaintOf(check: RowCheck, { columns }: Contract): string {
  switch (check.kind) {
    case "malformed":
      return "the record cannot be read";
    case "type":
      return `${check.column} is not a valid ${columns[check.index].type}`;
    case "derive":
      return `${check.column} cannot be computed`;
    case "unique":
      return `${check.key.map(({ name }) => name).join(", ")} is not unique`;
    case "determined":
      return `${check.column} differs from most rows with the same ${check.key[0].name}`;
    case "sql":
      return "the query returns the row";
    default:
      return check.column === undefined ? check.complaint : `${check.column} ${check.complaint}`;
  }
}

function judgeWhole(
  rule: BatchRule | ReconcileRule,
  contract: Contract,
  measured: Measurements,
  moment: Moment,
): Verdict {
  if (measured.repair) return SKIPPED_IN_REPAIR;
  if (rule.kind === "reconcile") {
    const found = measured.reconciliations?.get(rule.id);
    const read = columnsOf(...[...rule.key, ...rule.sum].map((field) => treeOfField(contract, field)));
    return withoutColumn(read, contract, measured) ?? (found ? judgeReconciliation(rule, contract, found) : NOT_RUN);
  }
  const target = rule.kind === "metric" ? rule.measure : rule;
  const read = "field" in target ? columnsOf(treeOfField(contract, target.field)) : [];
  const population = rule.over === "clean" ? measured.clean : measured.wellFormed;
  if (!population) return { outcome: "error", message: "the clean rows were not measured" };
  return withoutColumn(read, contract, measured) ?? judgeBatchRule(rule, contract, population, moment);
}

function profileOf(contract: Contract, { structure, wellFormed }: Measurements): ColumnProfile[] {
  // A `pii` column that is missing or doubled may well be among the extra ones.
  const hidesExtras = contract.columns.some(({ pii }) => pii);
  const profiled = [
    ...fieldsOf(contract).map(({ name, type, pii }, field): Profiled => {
      return { name, type, origin: field < contract.columns.length ? "contract" : "derived", pii };
    }),
    ...structure.extras.map((name): Profiled => ({ name, type: "string", origin: "extra", pii: hidesExtras })),
  ];
  return wellFormed.sketches.flatMap((sketch, field) =>
    structure.absent.has(field) ? [] : [describeColumn(profiled[field], sketch, wellFormed.rows)],
  );
}
