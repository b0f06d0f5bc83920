import type { ColumnProfile, Report } from "@rowgate/core";
import { isBroken } from "@rowgate/core/report-words";
import { enqueue } from "../alerts/outbox.ts";
import { companionsOf } from "../datasets/companions.ts";
import type { Submission } from "../runs/submission.ts";
import { iso } from "../time.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { lineageEndpoint } from "./endpoint.ts";

const PRODUCER = "pkg:npm/rowgate";
const SPEC = "https://openlineage.io/spec";

function facet<Fields>(name: string, version: string, fields: Fields) {
  return { _producer: PRODUCER, _schemaURL: `${SPEC}/facets/${version}/${name}.json#/$defs/${name}`, ...fields };
}

/** Puts a run's event in the outbox, if `$OPENLINEAGE_URL` is set. */
export function queueEvent(
  { db, environment }: Pick<Workspace, "db" | "environment">,
  submission: Submission,
  now: number,
): void {
  const url = lineageEndpoint(environment);
  if (!url) return;
  const body = eventOf(submission, environment.OPENLINEAGE_NAMESPACE || "default", now);
  enqueue(db, { url, event: `lineage-${submission.outcome.id}`, body });
}

/** A run as an OpenLineage event. The job reads the source, which carries the quality facets, and writes the dataset. */
function eventOf({ outcome, contract }: Submission, namespace: string, now: number) {
  const report = outcome.status === "failed" ? undefined : outcome;
  const source = { namespace: "file", name: outcome.source.name, ...(report && { inputFacets: qualityOf(report) }) };
  const upstream = contract ? [...contract.upstream, ...companionsOf(contract).values()] : [];
  const fields = report?.columns.map(({ name, type }) => ({ name, type }));
  const facets = fields && { schema: facet("SchemaDatasetFacet", "1-2-0", { fields }) };
  return {
    eventType: report?.published ? "COMPLETE" : "FAIL",
    eventTime: iso(now),
    producer: PRODUCER,
    schemaURL: `${SPEC}/2-0-2/OpenLineage.json#/$defs/RunEvent`,
    run: { runId: uuidOf(outcome.id) },
    job: { namespace, name: `check.${outcome.dataset}` },
    inputs: [source, ...[...new Set(upstream)].map((name) => ({ namespace, name }))],
    outputs: [{ namespace, name: outcome.dataset, facets }],
  };
}

function qualityOf({ rows, source, columns, checks }: Report) {
  const columnMetrics = Object.fromEntries(columns.map((column) => [column.name, metricsOf(column)]));
  const assertions = checks
    .filter(({ outcome }) => outcome !== "skipped")
    .map((check) => ({
      assertion: check.id,
      column: check.column,
      success: !isBroken(check),
      severity: check.on_fail === "warn" ? "warn" : "error",
    }));
  return {
    dataQualityMetrics: facet("DataQualityMetricsInputDatasetFacet", "1-0-3", {
      rowCount: rows.received,
      bytes: source.bytes,
      columnMetrics,
    }),
    dataQualityAssertions: facet("DataQualityAssertionsDatasetFacet", "1-1-0", { assertions }),
  };
}

/** The facet takes only numbers, and a report has dates and long decimals as text. */
function metricsOf({ nulls, distinct, min, max, sum, quantiles }: ColumnProfile) {
  const number = (value: unknown) => (typeof value === "number" ? value : undefined);
  return {
    nullCount: nulls,
    distinctCount: distinct,
    min: number(min),
    max: number(max),
    sum: number(sum),
    quantiles:
      quantiles &&
      Object.fromEntries(Object.entries(quantiles).map(([name, value]) => [Number(name.slice(1)) / 100, value])),
  };
}

/** A UUID of version 8, made from the id's hash, so that an event which is sent twice names one run. */
function uuidOf(id: string): string {
  // Every check loads this file, and few need the 3 ms that `node:crypto` costs.
  const hash = process.getBuiltinModule("node:crypto").createHash("sha256").update(id).digest("hex");
  return hash.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-8$3-8$4-$5");
}
