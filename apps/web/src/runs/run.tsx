"use client";

import type { RunDetail } from "@rowgate/api";
import type { Report } from "@rowgate/core";
import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, Download } from "lucide-react";
import { downloads, readQuarantine, runQuery } from "../api/queries.ts";
import { Findings } from "../report/findings.tsx";
import { ReportTabs } from "../report/report-tabs.tsx";
import { Verdict } from "../report/verdict.tsx";
import { setParameters, to, useParameter } from "../ui/address.ts";
import { duration, moment } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Badge, STATUSES } from "../ui/marks.tsx";
import { Card, Screen } from "../ui/screen.tsx";
import { Subject } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Briefing } from "./briefing.tsx";

export function RunScreen() {
  const id = useParameter("id");
  const query = useQuery(runQuery(id));
  return (
    <Subject kind="Run" name={id} query={query}>
      {(run) => <Details key={run.id} run={run} />}
    </Subject>
  );
}

function Details({ run }: { run: RunDetail }) {
  const {
    id,
    dataset,
    at,
    status,
    source,
    duration_ms,
    contract_version: version,
    previous,
    superseded_by,
    report,
  } = run;
  const tab = useParameter("tab");
  const about = (
    <>
      {source} · checked in {duration(duration_ms)}
      {run.repair && " · a repair of quarantined rows"}
      {version !== null && (
        <>
          {" · "}
          <Link href={to.dataset(dataset, { tab: "contract", version })} className="link">
            contract version {version}
          </Link>
        </>
      )}
      {superseded_by !== null && (
        <>
          {" · "}
          <Link href={to.run(superseded_by)} className="link">
            superseded by a later run
          </Link>
        </>
      )}
    </>
  );
  const actions = (
    <>
      {previous !== null && (
        <Link href={to.run(previous, { tab })} className="button pl-2">
          <ChevronLeft /> Previous run
        </Link>
      )}
      {run.files.clean && (
        <a href={downloads.clean(id)} download className="button">
          <Download /> Clean rows
        </a>
      )}
    </>
  );
  return (
    <Screen
      title={`${dataset}, ${moment(at)}`}
      trail={[
        ["Runs", to.runs()],
        [dataset, to.dataset(dataset)],
      ]}
      badge={<Badge mark={STATUSES[status]} />}
      about={about}
      actions={actions}
    >
      {report ? (
        <Reported run={run} report={report} />
      ) : (
        <Card title="Why it could not run" about="Nothing was published">
          <p className="whitespace-pre-wrap px-4 pb-4">
            <Message text={run.error ?? ""} />
          </p>
        </Card>
      )}
    </Screen>
  );
}

function Reported({ run: { id, previous, incidents }, report }: { run: RunDetail; report: Report }) {
  const view = { tab: useParameter("tab"), rule: useParameter("rule") };
  const before = useQuery(runQuery(view.tab === "profile" ? previous : undefined));
  const incidentLinks = incidents.map((incident) => (
    <Link key={incident} href={to.incident(incident)} className="link">
      Incident {incident}
    </Link>
  ));
  return (
    <>
      <div className="grid gap-4 xl:grid-cols-[26rem_minmax(0,1fr)]">
        <Verdict report={report} />
        <Briefing run={id} />
      </div>
      {report.monitors && report.monitors.length > 0 && (
        <Card title="Unusual beside earlier batches" actions={incidentLinks}>
          <Findings findings={report.monitors} />
        </Card>
      )}
      <ReportTabs
        report={report}
        previous={before.data?.report}
        view={view}
        onView={setParameters}
        quarantine={{
          read: (rule, cursor) => readQuarantine(id, rule, cursor),
          download: (rule) => downloads.quarantine(id, rule),
        }}
      />
    </>
  );
}
