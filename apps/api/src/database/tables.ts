// Times are milliseconds since 1970. After a change here, run `npm run migration -w apps/api -- --name WHAT`.

import type { Report } from "@rowgate/core";
import type { Finding, MonitorSettings, Profile, SchemaChange, Signal } from "@rowgate/core/monitors";
import type { Result, SourceKind, Submission } from "@rowgate/grader/exercises";
import { sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Role } from "../access/roles.ts";
import type { AlertFormat } from "../alerts/receivers.ts";
import type { IncidentStatus } from "../incidents/schema.ts";
import type { ColumnLink, Link } from "../lineage/claims.ts";
import type { Measurements, RunStatus } from "../runs/schema.ts";

const json = <Value>() => text({ mode: "json" }).$type<Value>();
const flag = () => integer({ mode: "boolean" }).notNull();

export const datasets = sqliteTable("datasets", {
  name: text().primaryKey(),
  owner: text(),
  description: text(),
  contractVersion: integer("contract_version"),
  settings: json<MonitorSettings>().notNull(),
  /** The columns that are masked in every run, whatever that run's own contract said. */
  pii: json<string[]>().notNull(),
});

export const contracts = sqliteTable(
  "contracts",
  {
    dataset: text().notNull(),
    version: integer().notNull(),
    savedAt: integer("saved_at").notNull(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.dataset, table.version] })],
);

/** Narrow rows, so that a list reads few pages. What is large is in `run_details`. */
export const runs = sqliteTable(
  "runs",
  {
    /** The order of arrival, which breaks ties of `at`. */
    seq: integer().primaryKey(),
    id: text().notNull().unique(),
    dataset: text().notNull(),
    at: integer().notNull(),
    recordedAt: integer("recorded_at").notNull(),
    durationMs: integer("duration_ms").notNull(),
    status: text().$type<RunStatus>().notNull(),
    published: flag(),
    repair: flag(),
    /** Whether it counts as one of the dataset's batches: it has a report, is no repair, and is not superseded. */
    counts: flag(),
    source: text().notNull(),
    /** Equal for two runs of one batch. */
    identity: text().notNull(),
    supersededBy: text("superseded_by"),
    contractVersion: integer("contract_version"),
    received: integer().notNull(),
    clean: integer().notNull(),
    quarantined: integer().notNull(),
    columns: integer().notNull(),
    failedChecks: integer("failed_checks").notNull(),
    signals: json<Signal[]>().notNull(),
    /** The signals whose findings on it were marked as expected. */
    expected: json<Signal[]>(),
    /** How it differs from the batch before it in time, if it does. */
    schemaChanges: text("schema_changes", { mode: "json" }).$type<SchemaChange[]>(),
    cleanFile: text("clean_file"),
    error: text(),
  },
  (table) => [
    index("runs_by_time").on(table.at),
    index("runs_by_status").on(table.status, table.at),
    index("runs_by_dataset").on(table.dataset, table.at),
    index("runs_by_dataset_and_status").on(table.dataset, table.status, table.at),
    index("runs_by_identity").on(table.dataset, table.identity),
    index("uploads").on(table.dataset, table.at).where(sql`clean_file is not null`),
    // It holds all that the overview shows of a run, so that reads no rows, which lie far apart.
    index("recent_runs").on(
      table.dataset,
      table.supersededBy,
      table.repair,
      table.at,
      table.seq,
      table.id,
      table.status,
      table.received,
      table.quarantined,
    ),
    index("batches").on(table.dataset, table.counts, table.at),
    index("schema_changes").on(table.dataset, table.counts, table.at).where(sql`schema_changes is not null`),
  ],
);

/** The report is last, since SQLite walks through a row's earlier columns to reach a later one. */
export const runDetails = sqliteTable("run_details", {
  run: integer()
    .primaryKey()
    .references(() => runs.seq, { onDelete: "cascade" }),
  measurements: json<Measurements>().notNull(),
  profile: json<Profile>(),
  report: json<Report>().notNull(),
});

export const incidents = sqliteTable(
  "incidents",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    dataset: text().notNull(),
    signal: text().$type<Signal>().notNull(),
    status: text().$type<IncidentStatus>().notNull(),
    openedAt: integer("opened_at").notNull(),
    lastSeenAt: integer("last_seen_at").notNull(),
    resolvedAt: integer("resolved_at"),
    /** Those of the latest batch that had any. */
    findings: json<Finding[]>().notNull(),
    changedBy: text("changed_by"),
    note: text(),
  },
  (table) => [
    index("incidents_by_time").on(table.openedAt),
    index("incidents_by_status").on(table.status, table.openedAt),
    index("incidents_by_dataset").on(table.dataset, table.openedAt),
    index("incidents_by_signal").on(table.signal, table.openedAt),
    index("incidents_by_end").on(table.dataset, table.resolvedAt),
  ],
);

export const incidentRuns = sqliteTable(
  "incident_runs",
  {
    incident: integer()
      .notNull()
      .references(() => incidents.id, { onDelete: "cascade" }),
    run: integer()
      .notNull()
      .references(() => runs.seq, { onDelete: "cascade" }),
  },
  (table) => [primaryKey({ columns: [table.incident, table.run] }), index("incidents_by_run").on(table.run)],
);

/** What each contract, job or dbt project last said about the graph. */
export const lineage = sqliteTable("lineage", {
  origin: text().primaryKey(),
  /** Which run of the origin said it, and when. */
  run: text(),
  at: integer().notNull(),
  links: json<Link[]>().notNull(),
  columns: json<ColumnLink[]>().notNull(),
});

export const receivers = sqliteTable("receivers", {
  id: integer().primaryKey({ autoIncrement: true }),
  url: text().notNull(),
  format: text().$type<AlertFormat>().notNull(),
  dataset: text(),
  owner: text(),
});

/** A message leaves this table when its receiver has taken it. */
export const outbox = sqliteTable(
  "outbox",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    url: text().notNull(),
    /** Names what happened, so that a receiver can tell a repeat. */
    event: text().notNull(),
    body: json<object>().notNull(),
    /** Nobody sends it before this: another process is doing so, or its receiver refused it. */
    heldUntil: integer("held_until").notNull().default(0),
    attempts: integer().notNull().default(0),
    error: text(),
  },
  (table) => [uniqueIndex("outbox_once").on(table.url, table.event)],
);

export const tokens = sqliteTable("tokens", {
  hash: text().primaryKey(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  createdAt: integer("created_at").notNull(),
  expiresAt: integer("expires_at"),
  revokedAt: integer("revoked_at"),
});

/** A source is scored as it arrives. A batch is handed out first, and its attempt is open while `f1` is null. */
export const attempts = sqliteTable(
  "attempts",
  {
    number: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    exercise: text().notNull(),
    learner: text().notNull(),
    at: integer().notNull(),
    kind: text().$type<SourceKind | "rows">().notNull(),
    f1: real(),
    passed: flag().default(false),
    batches: integer().notNull().default(0),
    /** It makes the batch and its truth, and never leaves the server. */
    seed: text(),
    digest: text(),
    submission: json<Submission>(),
    result: json<Result>(),
  },
  (table) => [
    index("attempts_of_learner").on(table.learner, table.exercise),
    index("attempts_at_exercise").on(table.exercise),
  ],
);

/** Who has asked for a solution. */
export const reveals = sqliteTable(
  "reveals",
  { exercise: text().notNull(), learner: text().notNull(), at: integer().notNull() },
  (table) => [primaryKey({ columns: [table.exercise, table.learner] })],
);

export const settings = sqliteTable("settings", {
  key: text().$type<"address">().primaryKey(),
  value: text().notNull(),
});
