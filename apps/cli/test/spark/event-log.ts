// What a cluster did, by its own account.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export function loggingTo(folder) {
  const settings = { enabled: true, dir: folder, compress: false, "rolling.enabled": false };
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [`spark.eventLog.${name}`, value]));
}

export function eventsIn(folder) {
  const [name] = readdirSync(folder).filter((name) => !name.startsWith("."));
  return readFileSync(join(folder, name), "utf8")
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

/** How many rows all tasks together have read from the files of a path. */
export function rowsReadFrom(events, path) {
  const scansIn = (node) => [
    ...(node.metadata?.Location?.includes(path) ? [node] : []),
    ...node.children.flatMap(scansIn),
  ];
  const metrics = events
    .flatMap(({ sparkPlanInfo }) => (sparkPlanInfo ? scansIn(sparkPlanInfo) : []))
    .flatMap((scan) => scan.metrics);
  const counters = metrics
    .filter(({ name }) => name === "number of output rows")
    .map(({ accumulatorId }) => accumulatorId);
  return events
    .flatMap((event) => (event.Event === "SparkListenerTaskEnd" ? event["Task Info"].Accumulables : []))
    .reduce((sum, { ID, Update }) => sum + (counters.includes(ID) ? Number(Update) : 0), 0);
}
