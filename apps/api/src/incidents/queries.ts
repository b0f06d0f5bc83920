import type { Signal } from "@rowgate/core/monitors";
import { and, desc, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import { maskFindings } from "../access/masking.ts";
import type { Database } from "../database/connection.ts";
import { olderThan, type Page, type Paging, pageOf } from "../database/paging.ts";
import { datasets, incidents } from "../database/tables.ts";
import { type Graph, readGraph } from "../lineage/graph.ts";
import { Rejection } from "../rejection.ts";
import { iso, isoOrNull } from "../time.ts";
import { likelyCauses } from "./cause.ts";
import type { Cause, Incident, IncidentStatus } from "./schema.ts";

export interface IncidentFilter extends Paging {
  dataset?: string;
  signal?: Signal;
  status?: IncidentStatus | "unresolved";
}

interface Reader {
  trusted: boolean;
}

function select(db: Database) {
  const itsRuns = sql`from incident_runs cross join runs on seq = incident_runs.run where incident = incidents.id`;
  return db
    .select({
      ...getTableColumns(incidents),
      owner: datasets.owner,
      pii: datasets.pii,
      run: sql<string | null>`(select runs.id ${itsRuns} order by at desc, seq desc limit 1)`,
      batches: sql<number>`(select count(*) ${itsRuns} and counts)`,
    })
    .from(incidents)
    .leftJoin(datasets, eq(datasets.name, incidents.dataset));
}

type Row = ReturnType<ReturnType<typeof select>["all"]>[number];

/** Newest first. */
export function listIncidents(db: Database, filter: IncidentFilter, reader: Reader): Page<Incident> {
  const { dataset, signal, status, limit, cursor } = filter;
  const rows = select(db)
    .where(
      and(
        dataset ? eq(incidents.dataset, dataset) : undefined,
        signal && eq(incidents.signal, signal),
        status && inArray(incidents.status, status === "unresolved" ? ["open", "acknowledged"] : [status]),
        olderThan(cursor, incidents.openedAt, incidents.id),
      ),
    )
    .orderBy(desc(incidents.openedAt), desc(incidents.id))
    .limit(limit + 1)
    .all();
  const page = pageOf(
    rows,
    limit,
    ({ openedAt, id }) => [openedAt, id],
    (row) => row,
  );
  return { ...page, items: showAll(db, page.items, reader) };
}

export function readIncident(db: Database, id: number, reader: Reader): Incident {
  const row = select(db).where(eq(incidents.id, id)).get();
  if (row) return showAll(db, [row], reader)[0];
  throw new Rejection(404, { message: `there is no incident ${id}` });
}

function showAll(db: Database, rows: Row[], reader: Reader): Incident[] {
  if (rows.length === 0) return [];
  const graph = readGraph(db);
  const causes = likelyCauses(
    db,
    graph,
    rows.map(({ dataset, openedAt }) => ({ dataset, at: openedAt })),
  );
  return rows.map((row, i) => show(row, causes[i], graph, reader));
}

function show(row: Row, cause: Cause | null, graph: Graph, { trusted }: Reader): Incident {
  const findings = trusted ? row.findings : maskFindings(row.findings, row.pii ?? []);
  const more = findings.length > 1 ? ` (And ${findings.length - 1} more.)` : "";
  return {
    id: row.id,
    dataset: row.dataset,
    signal: row.signal,
    status: row.status,
    opened_at: iso(row.openedAt),
    last_seen_at: iso(row.lastSeenAt),
    resolved_at: isoOrNull(row.resolvedAt),
    message: `${findings[0].message}${more}`,
    findings,
    run: row.run,
    batches: row.batches,
    owner: row.owner,
    cause,
    downstream: graph.namesOf(row.dataset, "downstream"),
    changed_by: row.changedBy,
    note: row.note,
  };
}
