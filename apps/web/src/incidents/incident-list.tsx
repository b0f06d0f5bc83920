import type { Incident } from "@rowgate/api";
import { listed } from "@rowgate/core/wording";
import { ArrowDownRight, ArrowUpLeft } from "lucide-react";
import { to } from "../ui/address.ts";
import { Link } from "../ui/link.tsx";
import { Badge, INCIDENT_STATUSES, MarkTile, SIGNALS } from "../ui/marks.tsx";
import { Ago, Message } from "../ui/text.tsx";

export const titleOf = ({ signal, dataset }: Incident) => `${SIGNALS[signal].label} of ${dataset}`;

export function CauseLink({ cause }: { cause: NonNullable<Incident["cause"]> }) {
  const { run, incident, dataset, message } = cause;
  const href = run !== null ? to.run(run) : incident !== null ? to.incident(incident) : to.dataset(dataset);
  return (
    <Link href={href} className="link relative z-10">
      {message.replaceAll("`", "")}
    </Link>
  );
}

export function IncidentList({ incidents }: { incidents: Incident[] }) {
  return (
    <ul>
      {incidents.map((incident) => {
        const { id, signal, status, message, cause, downstream, opened_at, resolved_at } = incident;
        return (
          <li key={id} className="relative flex gap-3 border-t px-4 py-3 last:rounded-b-xl hover:bg-page">
            <MarkTile mark={resolved_at === null ? SIGNALS[signal] : { ...SIGNALS[signal], tone: "none" }} />
            <div className="flex min-w-0 grow justify-between gap-x-6 gap-y-1.5 max-sm:flex-col">
              <div className="min-w-0">
                <Link href={to.incident(id)} className="wrap-anywhere font-semibold after:absolute after:inset-0">
                  {titleOf(incident)}
                </Link>
                <p className="line-clamp-2 text-muted">
                  <Message text={message} />
                </p>
                <div className="flex flex-wrap gap-x-4 text-muted text-xs *:mt-1 *:flex *:gap-1">
                  {cause && (
                    <p>
                      <ArrowUpLeft className="mt-px size-3.5" />
                      <CauseLink cause={cause} />
                    </p>
                  )}
                  {downstream.length > 0 && (
                    <p className="wrap-anywhere">
                      <ArrowDownRight className="mt-px size-3.5" />
                      Affects {listed(downstream, "and", 4)}
                    </p>
                  )}
                </div>
              </div>
              <div className="flex shrink-0 items-center gap-x-2 gap-y-1 text-muted text-xs sm:flex-col sm:items-end">
                <Badge mark={INCIDENT_STATUSES[status]} />
                <Ago at={opened_at} />
              </div>
            </div>
          </li>
        );
      })}
    </ul>
  );
}
