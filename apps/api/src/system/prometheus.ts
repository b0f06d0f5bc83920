import { createMiddleware } from "hono/factory";
import { routePath } from "hono/route";
import { Gauge, Histogram, Registry } from "prom-client";
import { countWaiting } from "../alerts/outbox.ts";
import { HEALTH, readStandings, type Standing } from "../datasets/health.ts";
import type { Env } from "../http/route.ts";

const requests = new Histogram({
  name: "rowgate_http_request_duration_seconds",
  help: "The time until a response begins.",
  labelNames: ["method", "route", "status"],
  buckets: [0.01, 0.05, 0.25, 1, 5, 30],
  registers: [],
});

export const timeRequests = createMiddleware(async (c, next) => {
  const end = requests.startTimer();
  await next();
  // The route's pattern, since every path that was ever asked for would be a series of its own.
  end({ method: c.req.method, route: routePath(c), status: c.res.status });
});

const OF_DATASETS: [name: string, help: string, read: (standing: Standing) => number | undefined][] = [
  ["open_incidents", "Incidents that are not resolved.", ({ openIncidents }) => openIncidents.length],
  ["last_run_timestamp_seconds", "The logical time of the latest run.", ({ lastRun }) => lastRun && lastRun[1] / 1000],
  ["last_run_received_rows", "The rows that the latest run received.", ({ lastRun }) => lastRun?.[3]],
  ["last_run_quarantined_rows", "The rows that the latest run quarantined.", ({ lastRun }) => lastRun?.[4]],
];

/** Read from the database at each scrape, so runs that commands record are in it too. */
export function exposition({ workspace, uploads }: Env["Variables"]): Promise<string> {
  const registry = new Registry();
  registry.registerMetric(requests);
  const gauge = (name: string, help: string, ...labelNames: string[]) =>
    new Gauge({ name: `rowgate_${name}`, help, labelNames, registers: [registry] });

  const standings = readStandings(workspace.db);
  const health = gauge("dataset_health", "1 for the state that the dataset is in.", "dataset", "health");
  for (const standing of standings)
    for (const state of HEALTH) health.labels(standing.name, state).set(Number(state === standing.health));
  for (const [name, help, read] of OF_DATASETS) {
    const series = gauge(name, help, "dataset");
    for (const standing of standings) {
      const value = read(standing);
      if (value !== undefined) series.labels(standing.name).set(value);
    }
  }
  gauge("outbox_messages", "Alerts and lineage events that wait to be sent.").set(countWaiting(workspace.db));
  gauge("uploads", "Uploads that are arriving, waiting or being checked.").set(uploads.size);
  return registry.metrics();
}
