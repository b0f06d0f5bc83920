import type { Incident } from "@rowgate/api";
import { useQuery } from "@tanstack/react-query";
import { metricsQuery, runQuery } from "../api/queries.ts";
import { NullRates } from "../dataset/null-rates.tsx";
import { Volume } from "../dataset/volume.tsx";
import { Profile } from "../report/profile.tsx";
import { Loaded } from "../ui/states.tsx";

const WEEK_MS = 7 * 86_400_000;

/** What shows best that the findings are unusual. */
export function Context({ incident }: { incident: Incident }) {
  const { signal, run, findings } = incident;
  const columns = findings.flatMap(({ column, change }) => [
    column,
    change?.kind === "renamed" ? change.from : undefined,
  ]);
  return (
    <>
      {run !== null && columns.some(Boolean) && <Columns run={run} columns={columns} />}
      {signal !== "distribution" && <Trend incident={incident} />}
    </>
  );
}

function Columns({ run, columns }: { run: string; columns: (string | undefined)[] }) {
  const query = useQuery(runQuery(run));
  const previous = useQuery(runQuery(query.data?.previous)).data?.report;
  return (
    <Loaded query={query}>
      {({ report }) => report && <Profile report={report} previous={previous} only={columns} />}
    </Loaded>
  );
}

/** The batches that led up to it, and those of the week after. */
function Trend({ incident: { dataset, signal, last_seen_at, resolved_at } }: { incident: Incident }) {
  const until = resolved_at ? new Date(Date.parse(last_seen_at) + WEEK_MS).toISOString() : undefined;
  const query = useQuery(metricsQuery(dataset, 60, until));
  const Chart = signal === "null_rate" || signal === "schema" ? NullRates : Volume;
  return <Loaded query={query}>{(batches) => batches.length > 0 && <Chart batches={batches} />}</Loaded>;
}
