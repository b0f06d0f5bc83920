"use client";

import type { Run } from "@rowgate/api";
import { counted, grouped } from "@rowgate/core/wording";
import { useInfiniteQuery } from "@tanstack/react-query";
import { runsQuery } from "../api/queries.ts";
import { DatasetPicker } from "../dataset/dataset-picker.tsx";
import { setParameters, to, useChoice, useParameter } from "../ui/address.ts";
import { Picker, Scroller } from "../ui/controls.tsx";
import { clock, day } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { Badge, keysOf, optionsOf, SIGNALS, STATUSES } from "../ui/marks.tsx";
import { Screen } from "../ui/screen.tsx";
import { Empty, Pages } from "../ui/states.tsx";

export function RunsScreen() {
  const [dataset, from, until] = [useParameter("dataset"), useParameter("from"), useParameter("until")];
  const status = useChoice("status", keysOf(STATUSES));
  const query = useInfiniteQuery(runsQuery({ dataset, status, from, to: until && `${until}T23:59:59.999Z` }));
  const filters = (
    <>
      <DatasetPicker value={dataset} onChange={(dataset) => setParameters({ dataset })} />
      <Picker
        label="Status"
        none="Any status"
        options={optionsOf(STATUSES)}
        value={status}
        onChange={(status) => setParameters({ status })}
      />
      <DayField label="From" parameter="from" />
      <DayField label="Until" parameter="until" />
    </>
  );
  const empty =
    (dataset ?? status ?? from ?? until) ? (
      <Empty title="No run matches these filters" />
    ) : (
      <Empty title="No runs" commands={["rowgate check orders.csv --contract orders.yaml"]}>
        Every check is recorded, blocked and failed ones too.
      </Empty>
    );
  return (
    <Screen title="Runs" about="Every check, newest first." actions={filters}>
      <div className="card">
        <Pages query={query} empty={empty}>
          {(runs) => (
            <Scroller label="Table of runs" className="rounded-xl">
              <table className="rows whitespace-nowrap">
                <thead>
                  <tr>
                    <th>Batch (UTC)</th>
                    <th>Dataset</th>
                    <th>Status</th>
                    <th className="text-right">Received</th>
                    <th className="text-right">Quarantined</th>
                    <th>Findings</th>
                    <th>Source</th>
                  </tr>
                </thead>
                <tbody>
                  {runs.map((run) => (
                    <RunRow key={run.id} run={run} />
                  ))}
                </tbody>
              </table>
            </Scroller>
          )}
        </Pages>
      </div>
    </Screen>
  );
}

function DayField({ label, parameter }: { label: string; parameter: string }) {
  return (
    <label className="field flex items-center gap-2 text-muted">
      {label}
      <input
        type="date"
        max="9999-12-31"
        className="text-ink"
        defaultValue={useParameter(parameter)}
        onChange={({ target }) => setParameters({ [parameter]: target.value }, "replaceState")}
      />
    </label>
  );
}

function RunRow({ run }: { run: Run }) {
  const { id, at, dataset, status, rows, failed_checks, signals, source, repair, superseded_by } = run;
  return (
    <tr className="relative *:py-2!">
      <th scope="row">
        <Link href={to.run(id)} className="after:absolute after:inset-0">
          {day(at)} <span className="text-muted max-sm:block max-sm:text-xs">{clock(at)}</span>
        </Link>
      </th>
      <td className="max-w-56 truncate font-medium max-sm:max-w-28">{dataset}</td>
      <td>
        <Badge mark={STATUSES[status]} />
      </td>
      <td className="text-right">{status !== "failed" && grouped(rows.received)}</td>
      <td className={`text-right ${rows.quarantined > 0 ? "" : "text-muted"}`}>
        {status !== "failed" && grouped(rows.quarantined)}
      </td>
      <td>
        <div className="flex items-center gap-1.5 text-muted">
          {failed_checks > 0 && <span>{counted(failed_checks, "broken rule")}</span>}
          {signals.map((signal) => (
            <Badge key={signal} mark={SIGNALS[signal]} />
          ))}
        </div>
      </td>
      <td className="max-w-56 truncate text-muted">
        {superseded_by !== null && "Superseded · "}
        {repair && "Repair · "}
        {source}
      </td>
    </tr>
  );
}
