import type { Contract } from "../contract/model.ts";
import type { Expression } from "../expression/tree.ts";
import type { Run } from "../keys/shuffle.ts";
import { type Binding, bind, UNBOUND } from "../records/binding.ts";
import { type Format, isJson, type Layout, type Source } from "../records/layout.ts";
import type { Reading } from "../spelling/reading.ts";
import type { Decimal } from "../values/decimal.ts";
import { columnsRead, isKeyed, type RowCheck, rowChecksOf } from "./checklist.ts";

/** How work is divided. No verdict depends on it. */
export interface Sizes {
  /** Small enough that a chunk's text and vectors stay in the CPU's cache. */
  chunkBytes: number;
  /** What one task reads. */
  segmentBytes: number;
  /** How many parts keys are compared in, if that is not to follow from the source's size. */
  buckets?: number;
}

export const SIZES: Sizes = { chunkBytes: 128 * 1024, segmentBytes: 2 * 1024 * 1024 };

/** A chunk and a segment cost something for each column, so those of a wide table hold more text, to keep their rows. */
export function sizesFor(sizes: Sizes, width: number): Sizes {
  const times = 1 + Math.floor(width / 24);
  return {
    ...sizes,
    chunkBytes: sizes.chunkBytes * Math.min(times, 32),
    segmentBytes: sizes.segmentBytes * Math.min(times, 8),
  };
}

/** The keys of the companion column that an `exists` node asks about. */
export interface Reference {
  node: Expression;
  runs: Run[];
}

/** What is known before the source is read. */
export interface Job {
  contract: Contract;
  source: Source;
  now: Decimal;
  /** The clean rows' format, if they are wanted. */
  output?: Format;
  references: Reference[];
  sizes: Sizes;
  /** Keys that are wanted of a companion table. */
  gathered?: KeySet;
}

/** Values that are compared across rows. */
export interface KeySet {
  parts: Expression[];
  where?: Expression;
  /** How many parts, from the first, choose a key's bucket. The default is all. */
  hashed?: number;
  /** The check that it is for, by its position in the plan, or the field whose distinct values are counted. */
  check?: number;
  field?: number;
}

/** All that a thread needs to work on any segment. It is plain data. */
export interface Plan extends Job {
  layout: Layout;
  binding: Binding;
  /** How each column's numbers or dates are spelled. */
  readings: Reading[];
  /** Those that can run. */
  checks: RowCheck[];
  keySets: KeySet[];
}

export function planFor(job: Job, layout: Layout, readings: Reading[]): Plan {
  const binding = bind(job.contract, layout);
  const columns = job.contract.columns.map((column, index) =>
    isTyped(job.source, binding.fields[index]) ? { ...column, format: undefined } : column,
  );
  const contract = { ...job.contract, columns };
  const absent = absentColumns({ contract, layout, binding });
  const checks = rowChecksOf(contract, isJson(layout.format)).filter(
    (check) => check.kind === "derive" || canRun(columnsRead(check, contract), contract, absent),
  );
  const compared = checks.flatMap((rule, check): KeySet[] => {
    if (!isKeyed(rule)) return [];
    const hashed = rule.kind === "determined" ? 1 : undefined;
    return [{ check, parts: rule.key.map(({ value }) => value), where: rule.where, hashed }];
  });
  const keySets = job.gathered ? [job.gathered] : [...compared, ...countedKeys(contract, "received")];
  return { ...job, contract, layout, binding, readings, checks, keySets };
}

/** A column that may be absent has missing values then, but a rule that reads nothing else has nothing to judge. */
function canRun(read: number[], { columns }: Contract, absent: Set<number>): boolean {
  const lacking = read.filter((column) => absent.has(column));
  return (
    lacking.length === 0 || (lacking.length < read.length && lacking.every((column) => columns[column].mayBeAbsent))
  );
}

/** A field that was not text has the standard spelling, whatever its column's `format` or its values suggest. */
export function isTyped({ table, typed }: Source, field: number): boolean {
  return typed?.[field] ?? (table?.columns[field]?.type ?? "string") !== "string";
}

/** A table's rows have no lines, and none of them is blank. */
export function isTable({ layout }: Pick<Plan, "layout">): boolean {
  return "delimiter" in layout && layout.keepsEmptyRows === true;
}

/**
 * A file with no text lacks nothing. A key that no JSON record has is a missing value in each,
 * unless the records have none of the columns and no `required` would tell of it, or the contract forbids it.
 */
export function absentColumns({
  contract,
  layout,
  binding,
}: Pick<Plan, "contract" | "layout" | "binding">): Set<number> {
  const isNoticed = contract.columns.some(
    ({ constraints }, index) => constraints.required || binding.fields[index] !== UNBOUND,
  );
  if (layout.names.length === 0) return new Set();
  const unbound = binding.fields.flatMap((field, column) => (field === UNBOUND ? [column] : []));
  if (!isJson(layout.format) || !isNoticed) return new Set(unbound);
  // A nested key is rightly absent wherever the object that would hold it is null.
  return new Set(
    contract.allowAbsentKeys ? [] : unbound.filter((column) => !contract.columns[column].name.includes(".")),
  );
}

/** The value of a field, counted through the contract's columns and then its derived ones. */
export function treeOfField({ columns, derived }: Contract, field: number): Expression {
  if (field >= columns.length) return derived[field - columns.length].value;
  return { kind: "column", type: columns[field].type, index: field };
}

export function countedKeys(contract: Contract, over: "received" | "clean"): KeySet[] {
  const fields = contract.rules.flatMap((rule) =>
    "measure" in rule && rule.over === over && rule.measure.metric === "distinct_count" ? [rule.measure.field] : [],
  );
  return [...new Set(fields)].map((field) => ({ field, parts: [treeOfField(contract, field)] }));
}

export function keptExtras({ contract, binding }: Pick<Plan, "contract" | "binding">): Binding["extras"] {
  return contract.extraColumns === "drop" ? [] : binding.extras;
}

export function segmentCount({ layout, sizes }: Plan): number {
  return Math.ceil((layout.end - layout.start) / sizes.segmentBytes);
}
