import type { Result } from "@rowgate/api/exercises";
import { grouped } from "@rowgate/core/wording";
import clsx from "clsx";
import { TONES } from "../ui/marks.tsx";

export function Matrix({ result }: { result: Result }) {
  return (
    <table aria-label="Confusion matrix" className="-m-1 border-separate border-spacing-1 text-center text-xs">
      <thead className="text-muted">
        <tr className="*:font-medium">
          <td />
          <th scope="col">Flagged</th>
          <th scope="col">Not flagged</th>
        </tr>
      </thead>
      <tbody className="[&_th]:pr-1 [&_th]:text-left [&_th]:font-medium [&_th]:text-muted">
        <tr>
          <th scope="row">Bad</th>
          <Cell count={result.true_positives} label="caught" tone="good" />
          <Cell count={result.false_negatives} label="missed" tone="bad" />
        </tr>
        <tr>
          <th scope="row">Clean</th>
          <Cell count={result.false_positives} label="false alarms" tone="bad" />
          <Cell count={result.true_negatives} label="let through" tone="good" />
        </tr>
      </tbody>
    </table>
  );
}

function Cell({ count, label, tone }: { count: number; label: string; tone: keyof typeof TONES }) {
  const { text, wash } = TONES[count > 0 ? tone : "none"];
  return (
    <td className={clsx("w-25 rounded-lg py-2", text, wash)}>
      <span className="block font-semibold text-lg tabular-nums">{grouped(count)}</span> {label}
    </td>
  );
}

export function Recall({ kinds }: Pick<Result, "kinds">) {
  return (
    <table className="min-w-60 flex-1 text-xs">
      <caption className="pb-1 text-left font-medium text-muted">Caught, by kind of defect</caption>
      <tbody>
        {kinds.map(({ kind, caught, rows, recall }) => (
          <tr key={kind} className="*:py-1">
            <th scope="row" className="pr-3 text-left font-mono font-normal">
              {kind}
            </th>
            <td className="w-full">
              <div className="h-1.5 overflow-hidden rounded-full bg-bad-fill/40">
                <div className="h-full bg-good-fill" style={{ width: `${100 * recall}%` }} />
              </div>
            </td>
            <td className="whitespace-nowrap pl-3 text-right tabular-nums">
              {grouped(caught)} of {grouped(rows)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
