import { isBatchRule } from "../contract/model.ts";
import type { Comparison } from "../keys/compare.ts";
import { ownFields } from "../output/quarantine.ts";
import { reconcileClean } from "../reconcile/compare.ts";
import type { Reconciliation } from "../reconcile/reconciliation.ts";
import { UNBOUND } from "../records/binding.ts";
import { ENCODING_HINT } from "../records/faults.ts";
import { repairOf } from "../records/layout.ts";
import type { Measurements, Population, RowOutcome, Structure } from "../report/measurements.ts";
import type { SourceReport } from "../report/schema.ts";
import { AMBIGUOUS, outcomeOf } from "../spelling/reading.ts";
import { notationOf } from "../spelling/value.ts";
import { type Companions, companionFor } from "./companion.ts";
import { compareKeys, settleCopies } from "./copies.ts";
import type { Database } from "./database.ts";
import type { Host } from "./host.ts";
import { absentColumns, countedKeys, isTable, type Plan } from "./plan.ts";
import { answerQueries } from "./queries.ts";
import { type Read, type Surveyed, surveyClean, totalOf } from "./read.ts";

export interface Beside {
  companions: Companions;
  database?: Database;
  /** By rule. */
  hints: Map<string, string>;
}

/** Finishes what needs every segment: it compares keys, runs queries, and measures the clean rows if need be. */
export async function measure(host: Host, read: Read, beside: Beside): Promise<Measurements> {
  const { plan } = read;
  const repair = repairOf(plan.layout) !== undefined;
  const compared = await compareKeys(host, plan, read);
  const answers = await answerQueries(host, read, "received", beside);
  settleCopies(host.disk, plan, read, compared, answers);
  if (!repair) for (const answer of await answerQueries(host, read, "clean", beside)) answers.set(...answer);
  const wantsClean = !repair && plan.contract.rules.some((rule) => isBatchRule(rule) && rule.over === "clean");
  const outcomes = plan.checks.flatMap(({ id, kind }, check): [string, RowOutcome][] => {
    const answer = answers.get(id);
    if (kind === "sql" && !(answer && "flagged" in answer)) return [];
    const hint = kind === "malformed" && totalOf(read, "undecodable") > 0 ? ENCODING_HINT : beside.hints.get(id);
    return [[id, { failed: read.failed[check], notEvaluated: read.notEvaluated[check], hint: hint ?? answer?.hint }]];
  });
  return {
    source: describeSource(plan, read),
    structure: structureOf(plan),
    repair,
    received: read.rows,
    quarantined: totalOf(read, "setAside"),
    outcomes: new Map(outcomes),
    wellFormed: populationOf(plan, read, compared),
    clean: wantsClean ? await measureClean(host, read) : undefined,
    answers,
    reconciliations: repair ? undefined : await reconcileAll(host, read, beside.companions),
  };
}

async function reconcileAll(host: Host, read: Read, companions: Companions): Promise<Map<string, Reconciliation>> {
  const found = new Map<string, Reconciliation>();
  for (const rule of read.plan.contract.rules) {
    if (rule.kind !== "reconcile") continue;
    found.set(rule.id, await reconcileClean(host, read, rule, companionFor(rule.id, rule.table, companions)));
  }
  return found;
}

function populationOf({ keySets }: Plan, surveyed: Surveyed, compared: Comparison[][]): Population {
  const distinct = keySets.flatMap((keySet, set): [number, number][] =>
    keySet.field !== undefined ? [[keySet.field, compared[set].reduce((sum, bucket) => sum + bucket.distinct, 0)]] : [],
  );
  const rows = surveyed.rows - totalOf(surveyed, "malformed");
  return { rows, sketches: surveyed.sketches, distinct: new Map(distinct) };
}

async function measureClean(host: Host, read: Read): Promise<Population> {
  const { plan, surveyed } = await surveyClean(host, read, countedKeys(read.plan.contract, "clean"));
  return populationOf(plan, surveyed, await compareKeys(host, plan, surveyed));
}

export function structureOf(plan: Plan): Structure {
  const { binding, contract, layout } = plan;
  const namesOf = (fields: number[]) => fields.map((field) => layout.names[field]);
  return {
    absent: absentColumns(plan),
    doubled: binding.doubled.map(({ column, fields }) => ({
      column: contract.columns[column].name,
      headers: namesOf(fields),
    })),
    extras: binding.extras.map(({ name }) => name),
    replaced: namesOf(binding.replaced),
  };
}

function isUndecided({ plan, readings, shapes }: Read, index: number): boolean {
  const notation = notationOf(plan.contract.columns[index]);
  const isAmbiguous = (shape: number) => notation && outcomeOf(notation, readings[index], shape) === -AMBIGUOUS;
  return shapes[index]?.some((count, shape) => count > 0 && isAmbiguous(shape)) ?? false;
}

/** A table has no text of its own to speak of. */
export function describeSource(plan: Plan, read?: Read): SourceReport {
  const { source, layout, binding, contract } = plan;
  const text = isTable(plan) ? undefined : read;
  const delimited = text && "delimiter" in layout ? layout : undefined;
  return {
    name: source.name,
    format: source.origin?.format ?? source.table?.format ?? layout.format,
    sheet: source.origin?.sheet,
    files: source.origin?.files,
    skipped_files: source.origin?.skippedFiles || undefined,
    bytes: source.table?.bytes ?? source.size,
    compression: source.compression,
    encoding: source.encoding,
    delimiter: delimited && String.fromCharCode(delimited.delimiter),
    header_line: delimited?.headerLine || undefined,
    title_lines: (delimited?.headerLine || 1) - 1,
    blank_lines: text ? totalOf(text, "blankLines") + (delimited?.blankLines ?? 0) : 0,
    multiline_records: text ? totalOf(text, "multilineRecords") : 0,
    columns: ownFields(plan).map((field) => layout.names[field]),
    matched: contract.columns.flatMap(({ name }, column) => {
      const header = binding.fields[column] === UNBOUND ? name : layout.names[binding.fields[column]];
      return header === name ? [] : [{ column: name, header }];
    }),
    spellings: contract.columns.flatMap((column, index) => {
      const spelling = read && !isUndecided(read, index) ? read.readings[index].spelling : 0;
      const format = column.format ?? (spelling > 0 ? notationOf(column)?.spellings[spelling] : undefined);
      return format === undefined ? [] : [{ column: column.name, format }];
    }),
  };
}
