// Reads both sides of a reconciliation into buckets by their keys, so memory holds one bucket at a time.

import { type Column, type Contract, fieldsOf, type ReconcileRule, type Terms } from "../contract/model.ts";
import { firstUnreadLine, readCompanion } from "../engine/companion.ts";
import { extentsOf } from "../engine/copies.ts";
import { type Host, inOrder } from "../engine/host.ts";
import { type Job, type KeySet, type Plan, SIZES, type Sizes, treeOfField } from "../engine/plan.ts";
import { type Read, type Surveyed, surveyClean, totalOf } from "../engine/read.ts";
import { truth } from "../expression/build.ts";
import { bucketCount } from "../keys/entries.ts";
import type { Source } from "../records/layout.ts";
import * as decimal from "../values/decimal.ts";
import {
  DIFFERENCES,
  type Difference,
  type KeysCompared,
  type Reconciliation,
  reconciliationOf,
  type Sides,
  type Totals,
} from "./reconciliation.ts";

export interface Listing {
  /** How many differences of each kind the result holds. */
  most?: number;
  /** Given every difference, some at a time and in no useful order. */
  onDifferences?(differences: Difference[]): void;
}

interface Side {
  plan: Plan;
  surveyed: Surveyed;
  totals: Totals;
}

export const MOST_LISTED = 10;

/** The contract gives each column's type, and how its cells are read. Its rules are not run. */
export async function reconcileSources(
  host: Host,
  { contract, terms, sizes = SIZES, ...listing }: { contract: Contract; terms: Terms; sizes?: Sizes } & Listing,
  { left, right }: Sides<Source>,
): Promise<Reconciliation> {
  const job = {
    contract,
    now: decimal.ZERO,
    references: [],
    sizes: sharing(sizes, left, right),
  };
  const first = await readSide(host, job, { ...terms, renamed: [] }, left.name, left);
  const sides = { left: first, right: await readSide(host, job, terms, right.name, right) };
  return compare(host, contract, terms, sides, listing);
}

/** The batch's clean rows are on the left. */
export async function reconcileClean(host: Host, read: Read, terms: ReconcileRule, source: Source) {
  const { contract } = read.plan;
  const sizes = sharing(read.plan.sizes, read.plan.source, source);
  const keySet = keySetOf(contract, terms);
  const { plan, surveyed } = await surveyClean(host, read, keySet ? [keySet] : [], sizes);
  const totals = { rows: surveyed.rows - totalOf(surveyed, "malformed"), sums: sumsIn(surveyed, terms) };
  const right = await readSide(host, { ...read.plan, sizes }, terms, terms.table, source);
  return compare(host, contract, terms, { left: { plan, surveyed, totals }, right }, {});
}

/** Equal keys must fall in the same bucket on both sides. */
function sharing(sizes: Sizes, ...sources: Source[]): Sizes {
  const bytes = sources.reduce((sum, { size }) => sum + size, 0);
  return { ...sizes, buckets: bucketCount(Math.ceil(bytes / sizes.segmentBytes)) };
}

/** The last part is never missing, so that a row with nothing else still has an entry. */
function keySetOf(contract: Contract, { key, sum }: Terms): KeySet | undefined {
  if (key.length === 0) return undefined;
  return { parts: [...[...key, ...sum].map((field) => treeOfField(contract, field)), truth(true)], hashed: key.length };
}

function sumsIn({ sketches }: Surveyed, { sum }: Terms): decimal.Decimal[] {
  return sum.map((field) => sketches[field].spread?.sum ?? decimal.ZERO);
}

async function readSide(host: Host, job: Omit<Job, "source">, terms: Terms, table: string, source: Source) {
  const fields = [...new Set([...terms.key, ...terms.sum])];
  const columns = fields.map((field) => counterpart(job.contract, field, terms));
  const [key, sum] = [terms.key, terms.sum].map((some) => some.map((field) => fields.indexOf(field)));
  const own = { ...terms, key, sum };
  const keySet = keySetOf({ ...job.contract, columns }, own);
  const read = await readCompanion(host, job, { table, source, columns, keySet });
  const totals = {
    rows: read.rows,
    unreadable: totalOf(read, "setAside"),
    unreadableLine: firstUnreadLine(host, read),
    sums: sumsIn(read, own),
  };
  return { plan: read.plan, surveyed: read, totals };
}

/** Read as the contract's own is, but in whatever spelling it has, and with places where that has none. */
export function counterpart(contract: Contract, field: number, { renamed, key }: Terms): Column {
  const { name, type } = fieldsOf(contract)[field];
  const own = contract.columns.at(field);
  const other = new Map(renamed).get(name);
  return {
    name: other ?? name,
    type: key.includes(field) ? type : "decimal",
    normalize: own?.normalize,
    trim: own?.trim ?? true,
    aliases: other === undefined ? (own?.aliases ?? []) : [],
    mayBeAbsent: false,
    pii: false,
    onBadType: "quarantine",
    constraints: {},
  };
}

async function compare(host: Host, contract: Contract, terms: Terms, sides: Sides<Side>, listing: Listing) {
  const { left, right } = sides;
  const { most = MOST_LISTED, onDifferences } = listing;
  const [key, sum] = [terms.key, terms.sum].map((some) => some.map((field) => fieldsOf(contract)[field]));
  const summed = sum.map(({ name }) => name);
  const totals = { left: left.totals, right: right.totals };
  if (key.length === 0) return reconciliationOf(summed, totals);

  const places = summed.map((_, i) => Math.max(left.totals.sums[i].scale, right.totals.sums[i].scale));
  const asked = { places, key: key.map(({ type }) => ({ type })), summed, most: onDifferences ? Infinity : most };
  const tasks = Array.from({ length: right.plan.sizes.buckets ?? 1 }, (_, bucket) => {
    const input = {
      ...asked,
      left: extentsOf(left.surveyed.segments, 0, bucket),
      right: extentsOf(right.surveyed.segments, 0, bucket),
    };
    return { name: "match", input } as const;
  });
  const columns = key.map(({ name }) => name);
  const keys: KeysCompared = { columns, matched: 0, missing: 0, extra: 0, different: 0, differences: [] };
  let done = 0;
  for await (const found of inOrder<"match">(host, right.plan, tasks)) {
    for (const count of ["matched", ...DIFFERENCES] as const) keys[count] += found[count];
    onDifferences?.(found.differences);
    const all = keys.differences.concat(found.differences).sort((a, b) => a.row - b.row);
    keys.differences = DIFFERENCES.flatMap((kind) => all.filter((each) => each.kind === kind).slice(0, most));
    host.onProgress?.({ stage: "comparing", share: ++done / tasks.length, rows: left.totals.rows });
  }
  return reconciliationOf(summed, totals, keys);
}
