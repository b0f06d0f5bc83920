"use client";

import type { Dataset } from "@rowgate/api";
import { grouped } from "@rowgate/core/wording";
import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { History, Workflow } from "lucide-react";
import { datasetQuery, incidentsQuery, metricsQuery } from "../api/queries.ts";
import { IncidentList } from "../incidents/incident-list.tsx";
import { OpenSignals } from "../incidents/open-signals.tsx";
import { setParameters, to, useChoice, useParameter } from "../ui/address.ts";
import { Segments, Tabs } from "../ui/controls.tsx";
import { Link } from "../ui/link.tsx";
import { Badge, HEALTH, STATUSES } from "../ui/marks.tsx";
import { Card, Screen } from "../ui/screen.tsx";
import { Empty, Loaded, Pages, Subject } from "../ui/states.tsx";
import { Ago } from "../ui/text.tsx";
import { Contracts } from "./contracts.tsx";
import { CoverageTab } from "./coverage.tsx";
import { Dimensions } from "./dimensions.tsx";
import { Failures } from "./failures.tsx";
import { NullRates } from "./null-rates.tsx";
import { SchemaTimeline } from "./schema-timeline.tsx";
import { Volume } from "./volume.tsx";

const SPANS = ["30", "90", "365", "1000"];

export function DatasetScreen() {
  const name = useParameter("name");
  const query = useQuery(datasetQuery(name));
  return (
    <Subject kind="Dataset" name={name} query={query}>
      {(dataset) => <Details key={name} dataset={dataset} />}
    </Subject>
  );
}

function Details({ dataset }: { dataset: Dataset }) {
  const { name, description, owner, health, open_incidents } = dataset;
  const links = (
    <>
      <Link href={to.runs({ dataset: name })} className="button">
        <History /> Runs
      </Link>
      <Link href={to.lineage(name)} className="button">
        <Workflow /> Lineage
      </Link>
    </>
  );
  return (
    <Screen
      title={name}
      trail={[["Overview", "/"]]}
      badge={<Badge mark={HEALTH[health]} />}
      about={[owner, description].filter(Boolean).join(" · ")}
      actions={links}
    >
      <Tabs
        value={useParameter("tab")}
        onChange={(tab) => setParameters({ tab })}
        tabs={[
          { id: "trends", label: "Trends", content: <Trends dataset={dataset} /> },
          {
            id: "incidents",
            label: "Incidents",
            count: open_incidents.length || undefined,
            content: <Incidents dataset={name} />,
          },
          { id: "schema", label: "Schema", content: <SchemaTimeline dataset={name} /> },
          { id: "contract", label: "Contract", content: <Contracts dataset={name} /> },
          { id: "coverage", label: "Coverage", content: <CoverageTab dataset={name} /> },
        ]}
      />
    </Screen>
  );
}

function Trends({ dataset }: { dataset: Dataset }) {
  const { name, last_run, open_incidents } = dataset;
  const span = useChoice("batches", SPANS) ?? "90";
  const query = useQuery({ ...metricsQuery(name, Number(span)), placeholderData: keepPreviousData });
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 text-muted">
        <p className="flex flex-wrap items-center gap-2">
          {last_run && (
            <Link href={to.run(last_run.id)} className="flex items-center gap-2 hover:underline">
              <span>
                Last run, <Ago at={last_run.at} />
              </span>
              <Badge mark={STATUSES[last_run.status]} />
            </Link>
          )}
          {open_incidents.length > 0 && <span className="ml-3">Open incidents</span>}
          <OpenSignals dataset={dataset} />
        </p>
        <div className="flex items-center gap-2">
          Batches
          <Segments
            label="Batches shown"
            options={SPANS.map((count) => [count, grouped(Number(count))])}
            value={span}
            onChange={(batches) => setParameters({ batches })}
          />
        </div>
      </div>
      <Loaded query={query}>
        {(batches) =>
          batches.length === 0 ? (
            <Empty
              card
              title="No batch has been checked"
              commands={["rowgate check batch.csv --contract contract.yaml"]}
            />
          ) : (
            <>
              <Volume batches={batches} />
              <div className="grid gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
                <Failures batches={batches} />
                <Dimensions batches={batches} />
              </div>
              <NullRates batches={batches} />
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Incidents({ dataset }: { dataset: string }) {
  return (
    <Card title="Incidents" about="Newest first">
      <Pages
        query={useInfiniteQuery(incidentsQuery({ dataset }))}
        empty={<Empty title="The monitors have found nothing unusual" />}
      >
        {(incidents) => <IncidentList incidents={incidents} />}
      </Pages>
    </Card>
  );
}
