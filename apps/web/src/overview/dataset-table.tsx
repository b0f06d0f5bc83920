import type { Dataset } from "@rowgate/api";
import { grouped } from "@rowgate/core/wording";
import { OpenSignals } from "../incidents/open-signals.tsx";
import { to } from "../ui/address.ts";
import { Scroller } from "../ui/controls.tsx";
import { Link } from "../ui/link.tsx";
import { Badge, HEALTH, MarkIcon, STATUSES } from "../ui/marks.tsx";
import { Sparkline } from "../ui/sparkline.tsx";
import { Ago } from "../ui/text.tsx";
import { RunStrip } from "./run-strip.tsx";
import { volumeOf } from "./volume.ts";

export function DatasetTable({ datasets }: { datasets: Dataset[] }) {
  return (
    <Scroller label="Table of datasets" className="rounded-b-xl">
      <table className="rows">
        <thead>
          <tr>
            <th>Dataset</th>
            <th>Last run</th>
            <th className="max-sm:hidden">Recent runs</th>
            <th className="max-xl:hidden">Rows</th>
            <th className="max-lg:hidden">Open incidents</th>
          </tr>
        </thead>
        <tbody>
          {datasets.map((dataset) => (
            <DatasetRow key={dataset.name} dataset={dataset} />
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function DatasetRow({ dataset }: { dataset: Dataset }) {
  const { name, owner, health, last_run, recent_runs, open_incidents } = dataset;
  return (
    <tr>
      <th scope="row">
        <Link href={to.dataset(name)} className="group flex items-center gap-3">
          <MarkIcon mark={HEALTH[health]} className="size-4.5" />
          <span className="min-w-0 max-w-36 sm:max-w-64">
            <span className="block truncate font-semibold group-hover:underline">{name}</span>
            <span className="block truncate text-muted text-xs">{owner ?? "No owner"}</span>
          </span>
        </Link>
      </th>
      <td>
        {last_run ? (
          <Link
            href={to.run(last_run.id)}
            className="group flex items-center gap-x-2.5 gap-y-0.5 max-lg:flex-col max-lg:items-start"
          >
            <span className="lg:w-26">
              <Badge mark={STATUSES[last_run.status]} />
            </span>
            <span className="whitespace-nowrap text-muted text-xs group-hover:underline">
              <Ago at={last_run.at} />
              {open_incidents.includes("freshness") && <strong className="font-medium text-odd">, late</strong>}
            </span>
          </Link>
        ) : (
          <Badge mark={HEALTH.unknown} />
        )}
      </td>
      <td className="max-sm:hidden">
        <RunStrip runs={recent_runs} />
      </td>
      <td className="max-xl:hidden">
        {last_run && (
          <div className="flex items-center gap-3">
            <Sparkline values={volumeOf(recent_runs)} />
            {last_run.status !== "failed" && grouped(last_run.rows)}
          </div>
        )}
      </td>
      <td className="max-lg:hidden">
        <div className="flex flex-wrap gap-1">
          <OpenSignals dataset={dataset} />
          {open_incidents.length === 0 && <span className="text-muted">None</span>}
        </div>
      </td>
    </tr>
  );
}
