"use client";

import type { Incident } from "@rowgate/api";
import { counted } from "@rowgate/core/wording";
import { useQuery } from "@tanstack/react-query";
import { incidentQuery } from "../api/queries.ts";
import { Findings } from "../report/findings.tsx";
import { to, useParameter } from "../ui/address.ts";
import { moment, span } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Badge, INCIDENT_STATUSES } from "../ui/marks.tsx";
import { Card, Screen } from "../ui/screen.tsx";
import { Few, Subject } from "../ui/states.tsx";
import { Context } from "./context.tsx";
import { CauseLink, titleOf } from "./incident-list.tsx";
import { Response } from "./response.tsx";

export function IncidentScreen() {
  const id = useParameter("id")?.match(/^\d{1,15}$/)?.[0];
  const query = useQuery(incidentQuery(id));
  return (
    <Subject kind="Incident" name={id} query={query}>
      {(incident) => <Details incident={incident} />}
    </Subject>
  );
}

function Details({ incident }: { incident: Incident }) {
  const { dataset, status, findings, run, batches, owner, opened_at, resolved_at } = incident;
  const lasted = resolved_at && `lasted ${span((Date.parse(resolved_at) - Date.parse(opened_at)) / 1000)}`;
  const facts = [`Opened ${moment(opened_at)}`, lasted, batches > 0 && counted(batches, "batch", "batches"), owner];
  const links = (
    <>
      <Link href={to.dataset(dataset)} className="button">
        Dataset
      </Link>
      {run !== null && (
        <Link href={to.run(run)} className="button">
          Open the run
        </Link>
      )}
    </>
  );
  return (
    <Screen
      title={titleOf(incident)}
      trail={[["Incidents", to.incidents()]]}
      badge={<Badge mark={INCIDENT_STATUSES[status]} />}
      about={facts.filter(Boolean).join(" · ")}
      actions={links}
    >
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="What was found">
            <Findings findings={findings} />
          </Card>
          <Context incident={incident} />
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <Response incident={incident} />
          <Reach incident={incident} />
        </div>
      </div>
    </Screen>
  );
}

function Reach({ incident: { dataset, cause, downstream } }: { incident: Incident }) {
  const lineage = (
    <Link href={to.lineage(dataset)} className="link">
      Lineage
    </Link>
  );
  return (
    <Card title="Cause and impact" actions={lineage}>
      <h3 className="px-4 text-muted text-xs">Likely cause</h3>
      <p className="px-4 pt-1 pb-3">
        {cause ? <CauseLink cause={cause} /> : "Nothing upstream was in trouble at the time."}
      </p>
      <h3 className="px-4 text-muted text-xs">May affect</h3>
      <Few of={downstream} step={20}>
        {(names) => (
          <p className="flex flex-wrap gap-1.5 px-4 pt-1.5 pb-4">
            {names.map((name) => (
              <Link
                key={name}
                href={to.lineage(name)}
                className="truncate rounded-md bg-wash px-2 py-0.5 hover:underline"
              >
                {name}
              </Link>
            ))}
            {names.length === 0 && "Nothing is known to read it."}
          </p>
        )}
      </Few>
    </Card>
  );
}
