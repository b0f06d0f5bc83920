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
  suspect: number,
  run: string | null,
  status: string | null,
  incident: number | null,
  signal: string | null,
];

/**
 * What most likely caused each trouble in a dataset at a time: an upstream dataset whose last run then was blocked
 * or had failed, or that had an incident. Of several, it is the farthest upstream, where the trouble began.
 */
export function likelyCauses(db: Database, graph: Graph, effects: { dataset: string; at: number }[]): (Cause | null)[] {
  const suspects = effects.flatMap(({ dataset, at }, effect) =>
    graph.namesOf(dataset, "upstream").flatMap((name) => (graph.gated.has(name) ? { effect, name, at } : [])),
  );
  const troubles = db.values<Trouble>(sql`
    with suspects as materialized (
      select key, value ->> 'name' as name, value ->> 'at' as moment from json_each(${JSON.stringify(suspects)}))
    select key, run.id, run.status, incident.id, incident.signal
    from suspects
    left join runs run on +run.status in ('blocked', 'failed') and run.seq = (
      select seq from runs
      where dataset = name and at between moment - ${BEFORE} and moment and not repair
      order by at desc, seq desc limit 1)
    left join incidents incident on incident.id = coalesce(
      (select id from incidents indexed by incidents_by_end
       where dataset = name and resolved_at is null and opened_at <= moment + ${AFTER}),
      (select id from incidents indexed by incidents_by_end
       where dataset = name and resolved_at > moment and opened_at <= moment + ${AFTER}))
    where run.id is not null or incident.id is not null
    order by key`);

  const causes: (Cause | null)[] = effects.map(() => null);
  // The nearest come first, so the farthest has the last word.
  for (const [suspect, run, status, incident, signal] of troubles) {
    const { effect, name } = suspects[suspect];
    const what =
      run === null ? `had a ${signal} incident` : status === "failed" ? "could not be checked" : "was blocked";
    causes[effect] = { dataset: name, run, incident, message: `Upstream, ${code(name)} ${what} at the time.` };
  }
  return causes;
}
