"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { incidentsQuery } from "../api/queries.ts";
import { DatasetPicker } from "../dataset/dataset-picker.tsx";
import { setParameters, useChoice, useParameter } from "../ui/address.ts";
import { Picker } from "../ui/controls.tsx";
import { INCIDENT_STATUSES, keysOf, optionsOf, SIGNALS } from "../ui/marks.tsx";
import { Screen } from "../ui/screen.tsx";
import { Empty, Pages } from "../ui/states.tsx";
import { IncidentList } from "./incident-list.tsx";

export function IncidentsScreen() {
  const dataset = useParameter("dataset");
  const signal = useChoice("signal", keysOf(SIGNALS));
  const status = useChoice("status", ["unresolved", ...keysOf(INCIDENT_STATUSES)]);
  const query = useInfiniteQuery(incidentsQuery({ dataset, signal, status }));
  const filters = (
    <>
      <DatasetPicker value={dataset} onChange={(dataset) => setParameters({ dataset })} />
      <Picker
        label="Signal"
        none="All signals"
        options={optionsOf(SIGNALS)}
        value={signal}
        onChange={(signal) => setParameters({ signal })}
      />
      <Picker
        label="Status"
        none="Any status"
        options={[["unresolved", "Unresolved"], ...optionsOf(INCIDENT_STATUSES)]}
        value={status}
        onChange={(status) => setParameters({ status })}
      />
    </>
  );
  const empty =
    (dataset ?? signal ?? status) ? (
      <Empty title="No incident matches these filters" />
    ) : (
      <Empty title="No incidents" commands={["rowgate check orders.csv --contract orders.yaml --at 2026-08-05"]}>
        The monitors learn from a dataset's first seven batches, and need no set-up. Backfill some to give them a start.
      </Empty>
    );
  return (
    <Screen title="Incidents" about="What the monitors found unusual, newest first." actions={filters}>
      <div className="card [&_li:first-child]:rounded-t-xl [&_li:first-child]:border-t-0">
        <Pages query={query} empty={empty}>
          {(incidents) => <IncidentList incidents={incidents} />}
        </Pages>
      </div>
    </Screen>
  );
}
