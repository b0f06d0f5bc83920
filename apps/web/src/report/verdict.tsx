import type { Report } from "@rowgate/core";
import { describeReading, describeVerdict, tally } from "@rowgate/core/report-words";
import { grouped } from "@rowgate/core/wording";
import { capitalized, percent } from "../ui/format.ts";
import { MarkTile, STATUSES } from "../ui/marks.tsx";
import { Message } from "../ui/text.tsx";

/** A trial is a check whose rows go nowhere. */
export function Verdict({ report, trial = false }: { report: Report; trial?: boolean }) {
  const { received, clean, quarantined } = report.rows;
  const notes = describeReading(report);
  const counts = [
    { label: "Received", rows: received },
    { label: "Clean", rows: clean, fill: "bg-good-fill" },
    { label: "Quarantined", rows: quarantined, fill: report.status === "blocked" ? "bg-bad-fill" : "bg-held-fill" },
  ];
  return (
    <section aria-label="Verdict" className="card flex flex-col gap-4 p-4">
      <div className="flex items-center gap-3">
        <MarkTile mark={STATUSES[report.status]} />
        <div>
          <h2 className="font-semibold text-base leading-5 tracking-tight">
            {capitalized(describeVerdict(report, trial))}
          </h2>
          <p className="text-muted text-xs">{tally(report.checks)}</p>
        </div>
      </div>
      <dl className="mt-auto grid grid-cols-3 gap-3 tabular-nums">
        {counts.map(({ label, rows, fill }) => (
          <div key={label}>
            <dt className="flex items-center gap-1.5 text-muted text-xs">
              {fill && <span className={`size-2 rounded-full ${fill}`} />}
              {label}
            </dt>
            <dd className="mt-0.5 flex flex-wrap items-baseline gap-x-2">
              <span className="font-semibold text-xl tracking-tight">{grouped(rows)}</span>
              {fill && received > 0 && <span className="text-muted text-xs">{percent(rows / received)}</span>}
            </dd>
          </div>
        ))}
      </dl>
      <div className="flex h-2 gap-0.5 overflow-hidden rounded-full empty:bg-wash">
        {counts.map(
          ({ label, rows, fill }) =>
            fill && rows > 0 && <span key={label} className={`min-w-1 ${fill}`} style={{ flex: rows }} />,
        )}
      </div>
      {notes.length > 0 && (
        <p className="text-muted text-xs">
          <Message text={`Read ${notes.join("; ")}.`} />
        </p>
      )}
    </section>
  );
}
