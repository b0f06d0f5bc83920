"use client";

import type { Dataset } from "@rowgate/api";
import { counted, grouped, listed } from "@rowgate/core/wording";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { datasetsQuery, incidentsQuery } from "../api/queries.ts";
import { IncidentList } from "../incidents/incident-list.tsx";
import { setParameters, to, useParameter } from "../ui/address.ts";
import { SearchField } from "../ui/controls.tsx";
import { Link } from "../ui/link.tsx";
import { HEALTH, type Mark, MarkIcon, SIGNALS } from "../ui/marks.tsx";
import { Card, Figure, Figures, Screen } from "../ui/screen.tsx";
import { Empty, Few, Loaded, Pages } from "../ui/states.tsx";
import { DatasetTable } from "./dataset-table.tsx";

export function Overview() {
  const query = useQuery(datasetsQuery);
  return (
    <Screen title="Overview" about={query.data?.length ? headline(query.data) : undefined}>
      <Loaded query={query}>
        {(datasets) =>
          datasets.length === 0 ? (
            <Welcome />
          ) : (
            <>
              <Standing datasets={datasets} />
              <Datasets datasets={datasets} />
              <Incidents areOpen={datasets.some(({ open_incidents }) => open_incidents.length > 0)} />
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

function headline(datasets: Dataset[]): string {
  const troubled = datasets.filter(({ health }) => health === "failing" || health === "incident").length;
  if (troubled === 0) return "Nothing needs attention.";
  return `${grouped(troubled)} of ${counted(datasets.length, "dataset")} ${troubled === 1 ? "needs" : "need"} attention.`;
}

function Welcome() {
  return (
    <Empty
      card
      title="No batch has been checked yet"
      commands={["rowgate check orders.csv --contract orders.yaml", "rowgate demo"]}
    >
      Each check is recorded here. Gate a file of your own, look around a demo, or{" "}
      <Link href="/check/" className="link">
        check a file in the browser
      </Link>
      .
    </Empty>
  );
}

function Standing({ datasets }: { datasets: Dataset[] }) {
  const tests: [label: string, mark: Mark, test: (dataset: Dataset) => boolean][] = [
    ["Failing", HEALTH.failing, ({ health }) => health === "failing"],
    ["With open incidents", HEALTH.incident, ({ open_incidents }) => open_incidents.length > 0],
    ["Late", SIGNALS.freshness, ({ open_incidents }) => open_incidents.includes("freshness")],
    ["Publishing as usual", HEALTH.healthy, ({ health }) => health === "healthy" || health === "degraded"],
  ];
  return (
    <Figures>
      {tests.map(([label, mark, test]) => {
        const names = datasets.filter(test).map(({ name }) => name);
        const value = (
          <>
            <MarkIcon mark={names.length > 0 ? mark : { ...mark, tone: "none" }} className="size-4.5" />
            {grouped(names.length)}
          </>
        );
        return (
          <Figure key={label} label={label} value={value}>
            {listed(names, "and", 3) || "No dataset"}
          </Figure>
        );
      })}
    </Figures>
  );
}

function Datasets({ datasets }: { datasets: Dataset[] }) {
  // The address follows a moment later, which is too late for a field that is being typed in.
  const [search, setSearch] = useState(useParameter("search") ?? "");
  const wanted = search.trim().toLowerCase();
  const found = datasets.filter(({ name, owner }) => `${name}\n${owner ?? ""}`.toLowerCase().includes(wanted));
  const field = (
    <SearchField
      label="Find a dataset or owner"
      value={search}
      onChange={({ target }) => {
        setSearch(target.value);
        setParameters({ search: target.value }, "replaceState");
      }}
    />
  );
  return (
    <Card title="Datasets" about="Worst first" actions={field}>
      <Few of={found} step={25}>
        {(shown) => (shown.length > 0 ? <DatasetTable datasets={shown} /> : <Empty title="No dataset matches" />)}
      </Few>
    </Card>
  );
}

/** With none open, the last few say how things have been. */
function Incidents({ areOpen }: { areOpen: boolean }) {
  const query = useInfiniteQuery(incidentsQuery(areOpen ? { status: "unresolved", limit: 10 } : { limit: 5 }));
  const all = (
    <Link href={to.incidents()} className="link">
      All incidents
    </Link>
  );
  return (
    <Card title={areOpen ? "Open incidents" : "Recent incidents"} about={!areOpen && "None is open"} actions={all}>
      <Pages query={query} empty={<Empty title="The monitors have found nothing unusual" />}>
        {(incidents) => <IncidentList incidents={incidents} />}
      </Pages>
    </Card>
  );
}
