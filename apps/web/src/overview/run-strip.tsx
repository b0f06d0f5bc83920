import type { Dataset, RunStatus } from "@rowgate/api";
import { counted } from "@rowgate/core/wording";
import { to } from "../ui/address.ts";
import { moment } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { keysOf, STATUSES, TONES } from "../ui/marks.tsx";

/** The worse a run, the taller its bar. */
const HEIGHTS: Record<RunStatus, string> = {
  passed: "35%",
  warned: "50%",
  quarantined: "62%",
  blocked: "100%",
  failed: "100%",
};

/** A bar for each recent run, which a pointer can open. The keyboard has the list of runs for that. */
export function RunStrip({ runs }: { runs: Dataset["recent_runs"] }) {
  const tally = keysOf(STATUSES).flatMap((status) => {
    const count = runs.filter((run) => run.status === status).length;
    return count > 0 ? `${count} ${STATUSES[status].label.toLowerCase()}` : [];
  });
  return (
    <div className="flex h-6 w-52.5 justify-end">
      <span className="sr-only">{tally.join(", ")}</span>
      {runs.toReversed().map(({ id, at, status, rows }) => (
        <Link
          key={id}
          href={to.run(id)}
          tabIndex={-1}
          aria-hidden
          title={`${moment(at)}\n${STATUSES[status].label}${status === "failed" ? "" : `, ${counted(rows, "row")}`}`}
          className="flex w-1.75 items-end px-px hover:opacity-60"
        >
          <span
            className="w-full rounded-xs"
            style={{ height: HEIGHTS[status], background: TONES[STATUSES[status].tone].fill }}
          />
        </Link>
      ))}
    </div>
  );
}
