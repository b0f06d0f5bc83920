// Alerts are queued in the transaction that records their cause, so neither can exist without the other.

import type { Report } from "@rowgate/core";
import type { Database } from "../database/connection.ts";
import { findDataset } from "../datasets/contracts.ts";
import { isDemoDataset } from "../demo/own-runs.ts";
import { likelyCauses } from "../incidents/cause.ts";
import type { IncidentRow } from "../incidents/track.ts";
import { readGraph } from "../lineage/graph.ts";
import { readAddress } from "../workspace/address.ts";
import { type Alert, blockedAlert, type Context, incidentAlert } from "./alert.ts";
import { enqueue } from "./outbox.ts";
import { allReceivers } from "./receivers.ts";
import { bodyOf } from "./slack.ts";

export function announceRun(db: Database, report: Report, opened: IncidentRow[]): void {
  const blocked = report.status === "blocked";
  if (!blocked && opened.length === 0) return;
  announce(db, report.dataset, Date.parse(report.at), (context, address) => [
    ...(blocked ? [blockedAlert(report, context, address)] : []),
    ...opened.map((incident) => incidentAlert(incident, report, context, address)),
  ]);
}

export function announceIncident(db: Database, incident: IncidentRow): void {
  announce(db, incident.dataset, incident.openedAt, (context, address) => [
    incidentAlert(incident, undefined, context, address),
  ]);
}

function announce(db: Database, dataset: string, at: number, write: (context: Context, address: string) => Alert[]) {
  const owner = findDataset(db, dataset)?.owner ?? null;
  const receivers = allReceivers(db).filter(
    (receiver) =>
      (receiver.dataset === null || receiver.dataset === dataset) &&
      (receiver.owner === null || receiver.owner.toLowerCase() === owner?.toLowerCase()),
  );
  if (receivers.length === 0 || isDemoDataset(db, dataset)) return;

  const graph = readGraph(db);
  const context = {
    owner,
    cause: likelyCauses(db, graph, [{ dataset, at }])[0],
    downstream: graph.namesOf(dataset, "downstream"),
  };
  for (const alert of write(context, readAddress(db))) {
    for (const { url, format } of receivers) enqueue(db, { url, event: alert.id, body: bodyOf(alert, format) });
  }
}
