import { historyOf, type Run, type RunDetail } from "@rowgate/api";
import { environmentFor } from "../../history.ts";
import type { Colours } from "../../terminal/colours.ts";
import { type Labelled, labelled } from "../../terminal/layout.ts";
import { listing, minuteOf } from "../../terminal/listing.ts";
import { headline, MARKS, RUN_MARKS } from "../../terminal/marks.ts";
import { print } from "../../terminal/output.ts";
import { printableLines } from "../../terminal/printable.ts";
import { describeRun } from "../check/summary.ts";
import type { ListFlags, ShowFlags } from "./command.ts";
import { HOW_TO_START, latestRun } from "./latest.ts";

export async function list({ json, server, ...filter }: ListFlags): Promise<void> {
  const page = await historyOf(environmentFor(server)).runs(filter);
  print(page, json, (colours) => {
    if (page.items.length === 0)
      return [filter.status ? `No run is ${filter.status}.` : `No runs yet. ${HOW_TO_START}`];
    const inItsColour = (text: string) => {
      const mark = Object.values(MARKS).find(({ symbol }) => text.startsWith(symbol));
      return mark ? colours[mark.colour](text) : text;
    };
    const more = page.next ? [colours.dim("There are older ones, which a higher --limit shows.")] : [];
    return [...listing(page.items.map(rowOf), colours, { Status: inItsColour }), ...more];
  });
}

function rowOf(run: Run) {
  const notes = [
    run.repair && "repair",
    run.superseded_by && "superseded",
    run.signals.length > 0 && `unusual ${run.signals.join(", ")}`,
  ];
  const count = (rows: number) => (run.status === "failed" ? "" : rows);
  return {
    Run: run.id,
    "At (UTC)": minuteOf(run.at),
    Dataset: run.dataset,
    Status: `${RUN_MARKS[run.status].symbol} ${run.status}`,
    Rows: count(run.rows.received),
    Quarantined: count(run.rows.quarantined),
    Source: run.source,
    Notes: notes.filter(Boolean).join("; "),
  };
}

export async function show(id: string | undefined, { json, server }: ShowFlags): Promise<void> {
  const history = historyOf(environmentFor(server));
  const run = await history.run(id ?? (await latestRun(history)));
  print(run, json, (colours) => describe(run, colours));
}

function describe(run: RunDetail, colours: Colours): string[] {
  const facts: Labelled[] = [
    ["Run", run.id],
    ["At", run.at],
    ["Source", run.source],
  ];
  if (run.contract_version) facts.push(["Contract", `version ${run.contract_version}`]);
  if (run.superseded_by) facts.push(["Superseded", `by ${run.superseded_by}`]);
  if (run.incidents.length > 0) facts.push(["Incidents", run.incidents.join(", ")]);
  if (run.report) return [describeRun(run.report, facts, colours).trimEnd()];
  return [
    headline(RUN_MARKS.failed, `${run.dataset}: could not run`, colours),
    printableLines(run.error ?? "").replace(/^/gm, "  "),
    "",
    ...labelled(facts, colours),
  ];
}
