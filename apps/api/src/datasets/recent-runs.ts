import { type SQL, sql } from "drizzle-orm";
import { allOf, type Database } from "../database/connection.ts";
import { datasets } from "../database/tables.ts";
import { iso } from "../time.ts";
import { type RecentRun, recentRuns } from "./health.ts";
import type { Dataset } from "./schema.ts";

const RECENT_RUNS = 30;

type Shown = Dataset["recent_runs"];

/** What is shown of a run never changes, so a dataset's are read again only when their ids are others. */
const remembered = new WeakMap<Database, Map<string, { ids: string; shown: Shown }>>();

/** Each dataset's latest runs, newest first. */
export function readRecentRuns(db: Database, names: string[]): Map<string, Shown> {
  const known = remembered.get(db) ?? new Map<string, { ids: string; shown: Shown }>();
  remembered.set(db, known);
  const ids = ofEach<string | null>(db, names, recentRuns(RECENT_RUNS, sql`json_quote(group_concat(id))`));
  const changed = ids.filter(([name, ids]) => known.get(name)?.ids !== (ids ?? "")).map(([name]) => name);
  for (const [name, runs] of ofEach<RecentRun[]>(db, changed, recentRuns(RECENT_RUNS))) {
    const shown = runs.map(([id, at, status, rows]) => ({ id, at: iso(at), status, rows }));
    known.set(name, { ids: shown.map(({ id }) => id).join(), shown });
  }
  return new Map(names.map((name) => [name, known.get(name)?.shown ?? []]));
}

function ofEach<Value>(db: Database, names: string[], json: SQL): [name: string, value: Value][] {
  return allOf(
    db,
    sql`
    select '[' || json_quote(name) || ',' || ${json} || ']' as item
    from ${datasets} where name in (select value from json_each(${JSON.stringify(names)}))`,
  );
}
