import type { CheckResult } from "@rowgate/core";
import { describeEffect, failuresOf } from "@rowgate/core/report-words";
import { counted, grouped } from "@rowgate/core/wording";
import { capitalized } from "../ui/format.ts";
import { HEALTH, type Mark, MarkIcon, STATUSES, TONES } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { Few } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

const ACTIONS = { block: STATUSES.blocked, quarantine: STATUSES.quarantined, warn: STATUSES.warned };
const SKIPPED: Mark = { ...HEALTH.unknown, label: "Skipped" };
const MOST_EXAMPLES = 3;

export const setsRowsAside = ({ on_fail, failed_rows }: CheckResult) => on_fail !== "warn" && failed_rows > 0;

export function Checks({ checks, onRows }: { checks: CheckResult[]; onRows: (rule: string) => void }) {
  const failures = failuresOf(checks);
  const skipped = checks.filter(({ outcome }) => outcome === "skipped");
  const passed = checks.filter(({ outcome }) => outcome === "passed");
  return (
    <>
      {failures.length > 0 && (
        <Card title="Failed" about={counted(failures.length, "rule")}>
          <Few of={failures} step={20}>
            {(shown) => (
              <ul>
                {shown.map((check) => (
                  <FailedCheck key={check.id} check={check} onRows={() => onRows(check.id)} />
                ))}
              </ul>
            )}
          </Few>
        </Card>
      )}
      <Others mark={SKIPPED} checks={skipped} note={({ message }) => message} />
      <Others
        mark={STATUSES.passed}
        checks={passed}
        note={({ not_evaluated }) => (not_evaluated > 0 ? `${counted(not_evaluated, "row")} not evaluated` : "")}
      />
    </>
  );
}

function FailedCheck({ check, onRows }: { check: CheckResult; onRows: () => void }) {
  const { id, outcome, on_fail, description, message, hint, examples } = check;
  const mark = outcome === "error" ? STATUSES.failed : ACTIONS[on_fail];
  return (
    <li className="flex gap-3 border-t px-4 py-3">
      <MarkIcon mark={mark} className="mt-0.5" />
      <div className="flex min-w-0 grow items-start justify-between gap-x-4 gap-y-2 max-sm:flex-col">
        <div className="flex min-w-0 flex-col gap-1">
          <p className="flex flex-wrap items-baseline gap-x-2.5">
            <code className="wrap-anywhere font-semibold">{id}</code>
            <span className={`font-medium text-xs ${TONES[mark.tone].text}`}>{capitalized(describeEffect(check))}</span>
          </p>
          {description && <p className="wrap-anywhere">{description}</p>}
          {examples.length === 0 && <Message text={message} />}
          {examples.slice(0, MOST_EXAMPLES).map(({ row, line, message }) => (
            <p key={row ?? message} className="flex gap-2 text-muted text-xs leading-4.5">
              {line !== undefined && <span className="min-w-16 shrink-0 tabular-nums">Line {grouped(line)}</span>}
              <Message text={message} />
            </p>
          ))}
          {hint && (
            <p className="text-muted">
              <Message text={hint} />
            </p>
          )}
        </div>
        {setsRowsAside(check) && (
          <button
            type="button"
            className="button h-7 px-2.5 text-xs"
            aria-label={`Show rows of ${id}`}
            onClick={onRows}
          >
            Show rows
          </button>
        )}
      </div>
    </li>
  );
}

function Others({ mark, checks, note }: { mark: Mark; checks: CheckResult[]; note: (check: CheckResult) => string }) {
  if (checks.length === 0) return null;
  return (
    <Card title={mark.label} about={counted(checks.length, "rule")}>
      <Few of={checks} step={60}>
        {(shown) => (
          <ul className="grid grid-cols-[repeat(auto-fill,minmax(min(100%,17rem),1fr))] gap-x-6 gap-y-2 border-t p-4">
            {shown.map((check) => (
              <li key={check.id} className="flex gap-3 text-xs">
                <MarkIcon mark={mark} />
                <p className="min-w-0">
                  <code className="wrap-anywhere mr-2">{check.id}</code>{" "}
                  <span className="text-muted">
                    <Message text={note(check)} />
                  </span>
                </p>
              </li>
            ))}
          </ul>
        )}
      </Few>
    </Card>
  );
}
