import type { Result } from "@rowgate/api/exercises";
import clsx from "clsx";
import { Scroller } from "../ui/controls.tsx";
import { Message } from "../ui/text.tsx";

type Mistake = Result["mistakes"][number];

/** A table for each cause, with the offending cells marked. */
export function Mistakes({ mistakes }: Pick<Result, "mistakes">) {
  return [...new Set(mistakes.map(({ why }) => why))].map((why) => (
    <Cause key={why} rows={mistakes.filter((mistake) => mistake.why === why)} />
  ));
}

function Cause({ rows }: { rows: Mistake[] }) {
  const [{ mistake, why, columns: offending }] = rows;
  const columns = [...new Set([...offending, ...rows.flatMap(({ record }) => Object.keys(record))])];
  const hasReasons = rows.some(({ reasons }) => reasons.length > 0);
  const title = mistake === "missed" ? "Missed" : "Flagged, and clean";
  return (
    <div className="mb-1 flex flex-col gap-1.5">
      <p>
        <strong className="font-semibold">{title}:</strong> <Message text={why} />
      </p>
      <Scroller label={`${title}: ${why}`} className="rounded-lg border">
        <table className="rows whitespace-pre font-mono text-xs [&_td]:py-1.5">
          <thead>
            <tr>
              <th>row</th>
              {hasReasons && <th>your reasons</th>}
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ row, record, reasons }) => (
              <tr key={row}>
                <td className="text-muted">{row}</td>
                {hasReasons && <td>{reasons.join("; ")}</td>}
                {columns.map((column) => (
                  <td key={column} className={clsx(offending.includes(column) && "bg-held-fill/16 font-semibold")}>
                    {record[column] || (
                      <i className="font-normal text-muted">{column in record ? "empty" : "absent"}</i>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}
