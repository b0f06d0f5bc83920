// Reads OpenLineage 2-0-2. Real clients leave out `schemaURL`, `producer` and offsets, so only what is used is required.

import { z } from "@hono/zod-openapi";
import { type Database, writing } from "../database/connection.ts";
import { type ColumnLink, distinct, type Link, type Mention, readClaim, saveClaim } from "./claims.ts";

const named = z.object({ namespace: z.string().max(1024), name: z.string().min(1).max(1024) });

const columnLineage = z.object({
  fields: z.record(z.string(), z.object({ inputFields: z.array(named.extend({ field: z.string() })) })),
});

/** A facet is an extra, so one of another shape is passed over. */
const dataset = named.extend({ facets: z.object({ columnLineage: z.unknown().optional() }).nullish() });

export const eventSchema = z
  .object({
    eventTime: z.iso.datetime({ offset: true, local: true }),
    run: z.object({ runId: z.string() }).nullish(),
    job: named.nullish(),
    inputs: z.array(dataset).nullish(),
    outputs: z.array(dataset).nullish(),
    dataset: dataset.nullish(),
  })
  .refine(({ job, dataset }) => job || dataset, { path: ["job"], message: "An event needs a `job` or a `dataset`" })
  .openapi("OpenLineageEvent");

export type LineageEvent = z.infer<typeof eventSchema>;
type Dataset = z.infer<typeof dataset>;

const mention = (kind: Mention["kind"], { namespace, name }: z.infer<typeof named>): Mention => ({
  kind,
  namespace,
  name,
});

export function receiveEvent(db: Database, event: LineageEvent): void {
  const at = Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(event.eventTime) ? event.eventTime : `${event.eventTime}Z`);
  const run = event.run?.runId ?? null;
  const { job, dataset, inputs, outputs } = event;

  writing(db, (db) => {
    const say = (subject: Mention, part: string, links: Link[], columns: ColumnLink[] = []) => {
      const origin = `openlineage ${JSON.stringify([subject.kind, subject.namespace, subject.name, part])}`;
      if (links.length > 0) merge(db, { origin, run, at, links, columns });
    };
    if (dataset) {
      const own = mention("dataset", dataset);
      const columns = columnLinks(dataset);
      say(own, "itself", [{ from: own }]);
      say(own, "columns", distinct(columns.map(({ from }) => ({ from, to: own }))), columns);
    }
    if (!job) return;
    const own = mention("job", job);
    say(own, "itself", [{ from: own }]);
    say(
      own,
      "inputs",
      (inputs ?? []).map((input) => ({ from: mention("dataset", input), to: own })),
    );
    say(
      own,
      "outputs",
      (outputs ?? []).map((output) => ({ from: own, to: mention("dataset", output) })),
      outputs?.flatMap(columnLinks),
    );
  });
}

/** The events of one run add up. A later run replaces what an earlier one said, in whatever order they arrive. */
function merge(
  db: Database,
  claim: { origin: string; run: string | null; at: number; links: Link[]; columns: ColumnLink[] },
) {
  const known = readClaim(db, claim.origin);
  if (known && claim.run !== null && known.run === claim.run) {
    const [links, columns] = [
      distinct([...known.links, ...claim.links]),
      distinct([...known.columns, ...claim.columns]),
    ];
    saveClaim(db, { ...claim, at: Math.max(known.at, claim.at), links, columns });
  } else if (!known || known.at <= claim.at) saveClaim(db, claim);
}

function columnLinks(output: Dataset): ColumnLink[] {
  const fields = columnLineage.safeParse(output.facets?.columnLineage).data?.fields ?? {};
  return Object.entries(fields).flatMap(([toColumn, { inputFields }]) =>
    inputFields.map((input) => ({
      from: mention("dataset", input),
      fromColumn: input.field,
      to: mention("dataset", output),
      toColumn,
    })),
  );
}
