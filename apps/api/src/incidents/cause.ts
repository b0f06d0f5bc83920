import { code } from "@rowgate/core";
import { sql } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import type { Graph } from "../lineage/graph.ts";
import { DAY, HOUR } from "../time.ts";
import type { Cause } from "./schema.ts";

/** How long before a batch its inputs may have gone wrong, and how long after it that may have been noticed. */
const BEFORE = DAY;
const AFTER = HOUR;

type Trouble = [
  dataset: string,
  run: string | null,
  status: string | null,
  incident: number | null,
  signal: string | null,
];

/**
 * What most likely caused trouble in a dataset at a time: an upstream dataset whose last run then was blocked or
 * had failed, or that had an incident. Of several, it is the farthest upstream, where the trouble began.
 */
export function likelyCause(db: Database, graph: Graph, dataset: string, at: number): Cause | null {
  const upstream = graph.namesOf(dataset, "upstream").reverse();
  if (upstream.length === 0) return null;
  const [from, until] = [at - BEFORE, at + AFTER];
  const [trouble] = db.values<Trouble>(sql`
    select value, run.id, run.status, incident.id, incident.signal
    from json_each(${JSON.stringify(upstream)})
    left join runs run on run.status in ('blocked', 'failed') and run.seq = (
      select seq from runs
      where dataset = value and at between ${from} and ${at} and not repair
      order by at desc, seq desc limit 1)
    left join incidents incident on incident.id = coalesce(
      (select id from incidents indexed by incidents_by_end
       where dataset = value and resolved_at is null and opened_at <= ${until}),
      (select id from incidents indexed by incidents_by_end
       where dataset = value and resolved_at > ${at} and opened_at <= ${until}))
    where run.id is not null or incident.id is not null
    order by key limit 1`);
  if (!trouble) return null;

  const [name, run, status, incident, signal] = trouble;
  const what = run === null ? `had a ${signal} incident` : status === "failed" ? "could not be checked" : "was blocked";
  return { dataset: name, run, incident, message: `Upstream, ${code(name)} ${what} at the time.` };
}
