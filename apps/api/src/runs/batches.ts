import { type Batch, historySlices, type Signal, type Slice } from "@rowgate/core/monitors";
import { and, asc, desc, eq, gt, inArray, lte, ne, or, type SQL, sql } from "drizzle-orm";
import { allOf, type Database } from "../database/connection.ts";
import { runDetails, runs } from "../database/tables.ts";
import { type BatchName, identityOf } from "./submission.ts";

export const NEWEST_FIRST = [desc(runs.at), desc(runs.seq)];

export function isBatchOf(dataset: string): SQL | undefined {
  return and(eq(runs.dataset, dataset), eq(runs.counts, true));
}

/** What the monitors read to judge a batch, oldest first. It leaves out the runs that the batch will supersede. */
export function readHistory(db: Database, batch: BatchName): Batch[] {
  const others = or(ne(runs.identity, identityOf(batch)), ne(runs.source, batch.source));
  return readSlices(db, batch.dataset, historySlices(batch.at), others);
}

export function readSlices(db: Database, dataset: string, slices: Slice[], only?: SQL): Batch[] {
  const batches = new Map<number, Batch>();
  const profiled = new Set<number>();
  for (const slice of slices) {
    for (const [seq, at, rows, published, expected] of readCounts(db, dataset, slice, only)) {
      batches.set(seq, { at, rows, published: published === 1, ...(expected && { expected }) });
      if (slice.profiles) profiled.add(seq);
    }
  }
  const profiles = db
    .select({ run: runDetails.run, profile: runDetails.profile })
    .from(runDetails)
    .where(inArray(runDetails.run, sql`(select value from json_each(${JSON.stringify([...profiled])}))`));
  for (const { run, profile } of profiled.size > 0 ? profiles.all() : []) {
    const batch = batches.get(run);
    if (batch && profile) batch.profile = profile;
  }
  return [...batches]
    .sort(([seq, { at }], [otherSeq, other]) => at - other.at || seq - otherSeq)
    .map(([, batch]) => batch);
}

type Counts = [seq: number, at: number, rows: number, published: 0 | 1, expected: Signal[] | null];

function readCounts(db: Database, dataset: string, { until, limit, publishedOnly }: Slice, only?: SQL): Counts[] {
  const wanted = and(
    isBatchOf(dataset),
    lte(runs.at, until),
    publishedOnly ? eq(runs.published, true) : undefined,
    only,
  );
  return allOf<Counts>(
    db,
    sql`
    select json_array(seq, at, received, published, json(expected)) as item
    from ${runs} where ${wanted} order by at desc, seq desc limit ${limit}`,
  );
}

export interface Neighbour {
  seq: number;
  at: number;
}

/** The batches on either side of a time. One that is recorded now comes after all others of the same time. */
export function neighbours(db: Database, dataset: string, at: number, only?: SQL) {
  const nearest = (side: SQL, order: SQL[]): Neighbour | undefined =>
    db
      .select({ seq: runs.seq, at: runs.at })
      .from(runs)
      .where(and(isBatchOf(dataset), side, only))
      .orderBy(...order)
      .limit(1)
      .get();
  return {
    before: nearest(lte(runs.at, at), NEWEST_FIRST),
    after: nearest(gt(runs.at, at), [asc(runs.at), asc(runs.seq)]),
  };
}
