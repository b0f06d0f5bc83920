import { type History, historyOf, type Incident } from "@rowgate/api";
import { listed } from "@rowgate/core";
import { environmentFor } from "../../history.ts";
import type { Colours } from "../../terminal/colours.ts";
import { minuteOf } from "../../terminal/listing.ts";
import { MARKS } from "../../terminal/marks.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";
import type { ListFlags } from "./command.ts";

const STATUS_MARKS = { open: MARKS.block, acknowledged: MARKS.quarantine, resolved: MARKS.pass, expected: MARKS.pass };

export async function list(dataset: string | undefined, { json, server, ...filter }: ListFlags): Promise<void> {
  const page = await historyOf(environmentFor(server)).incidents({ dataset, ...filter });
  print(page, json, (colours) => {
    if (page.items.length === 0) return [`No ${filter.status ? `${filter.status} ` : ""}incidents.`];
    const more = page.next ? [colours.dim("There are older ones, which a higher --limit shows.")] : [];
    return [...page.items.flatMap((incident) => describe(incident, colours)), ...more];
  });
}

export async function mark(
  id: number,
  change: Parameters<History["changeIncident"]>[1],
  { json, server }: Pick<ListFlags, "json" | "server">,
) {
  const incident = await historyOf(environmentFor(server)).changeIncident(id, change);
  print(incident, json, (colours) => describe(incident, colours));
}

function describe(incident: Incident, colours: Colours): string[] {
  const { id, dataset, signal, status, message, cause, downstream, owner, note } = incident;
  const { symbol, colour } = STATUS_MARKS[status];
  const end = incident.resolved_at ? ` to ${minuteOf(incident.resolved_at)}` : "";
  const details = [
    message,
    cause?.message,
    downstream.length > 0 && `Downstream: ${listed(downstream)}`,
    owner && `Owner: ${owner}`,
    note && `Note: ${note}`,
  ];
  return [
    `${colours[colour](symbol)} ${colours.bold(`${id}  ${printable(dataset)}: ${signal}`)}  ${colours[colour](status)}  ${colours.dim(`from ${minuteOf(incident.opened_at)}${end} UTC`)}`,
    ...details.flatMap((detail) => (detail ? [`    ${printable(detail)}`] : [])),
  ];
}
