import type { Comparison } from "../keys/compare.ts";
import { ownFields } from "../output/quarantine.ts";
import { UNBOUND } from "../records/binding.ts";
import { ENCODING_HINT } from "../records/faults.ts";
import type { Measurements, Population, RowOutcome, Structure } from "../report/measurements.ts";
import type { SourceReport } from "../report/schema.ts";
import { notationOf } from "../spelling/value.ts";
import { compareKeys, settleCopies } from "./copies.ts";
import type { Host } from "./host.ts";
import { absentColumns, countedKeys, type Plan } from "./plan.ts";
import { type Read, type Surveyed, surveyAll } from "./read.ts";
import type { Segment } from "./survey.ts";

type Total = { [Key in keyof Segment]-?: Segment[Key] extends number ? Key : never }[keyof Segment];

export function totalOf({ segments }: Surveyed, key: Total): number {
  return segments.reduce((sum, segment) => sum + segment[key], 0);
}

/** Finishes what needs every segment: it compares keys, and measures the clean rows if a rule is about them. */
export async function measure(host: Host, read: Read, hints: Map<string, string>): Promise<Measurements> {
  const { plan } = read;
  const compared = await compareKeys(host, plan, read);
  settleCopies(host.disk, plan, read, compared);
  const repair = isRepair(plan);
  const wantsClean = !repair && plan.contract.rules.some((rule) => "over" in rule && rule.over === "clean");
  const outcomes = plan.checks.map(({ id, kind }, check): [string, RowOutcome] => {
    const hint = kind === "malformed" && totalOf(read, "undecodable") > 0 ? ENCODING_HINT : hints.get(id);
    return [id, { failed: read.failed[check], notEvaluated: read.notEvaluated[check], hint }];
  });
  return {
    source: describeSource(read),
    structure: structureOf(plan),
    repair,
    received: read.rows,
    quarantined: totalOf(read, "setAside"),
    outcomes: new Map(outcomes),
    wellFormed: populationOf(plan, read, compared),
    clean: wantsClean ? await measureClean(host, read) : undefined,
  };
}

function isRepair({ layout }: Plan): boolean {
  return "repair" in layout && layout.repair !== undefined;
}

function populationOf({ keySets }: Plan, surveyed: Surveyed, compared: Comparison[][]): Population {
  const distinct = keySets.flatMap((keySet, set): [number, number][] =>
    "field" in keySet ? [[keySet.field, compared[set].reduce((sum, bucket) => sum + bucket.distinct, 0)]] : [],
  );
  const rows = surveyed.rows - totalOf(surveyed, "malformed");
  return { rows, sketches: surveyed.sketches, distinct: new Map(distinct) };
}

async function measureClean(host: Host, { plan: whole, segments }: Read): Promise<Population> {
  const plan = { ...whole, checks: [], keySets: countedKeys(whole.contract, "clean"), output: undefined };
  const setsAside = whole.checks.map(({ onFail }) => onFail !== "warn");
  const stretches = segments.map(({ start, end, ledger, copies }) => {
    return { start, stop: end, certain: true, verdicts: { ledger, copies, setsAside } };
  });
  const surveyed = await surveyAll(host, plan, stretches);
  return populationOf(plan, surveyed, await compareKeys(host, plan, surveyed));
}

function structureOf(plan: Plan): Structure {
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

function describeSource(read: Read): SourceReport {
  const { source, layout, binding, contract } = read.plan;
  const delimited = "delimiter" in layout ? layout : undefined;
  return {
    name: source.name,
    format: layout.format,
    bytes: source.size,
    compression: source.compression,
    encoding: source.encoding,
    delimiter: delimited && String.fromCharCode(delimited.delimiter),
    header_line: delimited?.headerLine,
    title_lines: (delimited?.headerLine ?? 1) - 1,
    blank_lines: totalOf(read, "blankLines") + (delimited?.blankLines ?? 0),
    multiline_records: totalOf(read, "multilineRecords"),
    columns: ownFields(read.plan).map((field) => layout.names[field]),
    matched: contract.columns.flatMap(({ name }, column) => {
      const header = binding.fields[column] === UNBOUND ? name : layout.names[binding.fields[column]];
      return header === name ? [] : [{ column: name, header }];
    }),
    spellings: contract.columns.flatMap((column, index) => {
      const { spelling } = read.readings[index];
      const format = column.format ?? (spelling > 0 ? notationOf(column)?.spellings[spelling] : undefined);
      return format === undefined ? [] : [{ column: column.name, format }];
    }),
  };
}
