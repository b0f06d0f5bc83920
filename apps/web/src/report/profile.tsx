import type { ColumnProfile, Report } from "@rowgate/core";
import { grouped, shorten } from "@rowgate/core/wording";
import { Scroller } from "../ui/controls.tsx";
import { figure, moment, percent } from "../ui/format.ts";
import { Card } from "../ui/screen.tsx";
import { Few } from "../ui/states.tsx";

type Measure = (column: ColumnProfile) => string | undefined;

const known = (value: number | string | undefined) => (value === undefined ? undefined : figure(value));

const MEASURES: Record<string, Measure> = {
  Missing: ({ null_rate }) => percent(null_rate),
  Invalid: ({ invalid }) => grouped(invalid),
  Distinct: ({ distinct }) => grouped(distinct),
  Min: ({ min }) => known(min),
  Median: ({ quantiles }) => known(quantiles?.p50),
  Mean: ({ mean }) => known(mean),
  Max: ({ max }) => known(max),
};

interface Props {
  report: Report;
  previous?: Report;
  /** The columns to show, if not all. */
  only?: (string | undefined)[];
}

export function Profile({ report, previous, only }: Props) {
  const before = new Map(previous?.columns.map((column) => [column.name, column]));
  const names = new Set(report.columns.map(({ name }) => name));
  const pairs = [
    ...report.columns.map((now) => ({ column: now, now, was: before.get(now.name) })),
    ...[...before.values()].filter(({ name }) => !names.has(name)).map((was) => ({ column: was, now: undefined, was })),
  ].filter(({ column }) => only?.includes(column.name) ?? true);
  const hasTop = pairs.some(({ now }) => now?.top?.length);
  return (
    <Card title="Columns" about={previous && `Beside the run of ${moment(previous.at)}`}>
      <Few of={pairs} step={100}>
        {(shown) => (
          <Scroller label="Profile of each column" className="rounded-b-xl">
            <table className="rows whitespace-nowrap">
              <thead>
                <tr>
                  <th>Column</th>
                  {Object.keys(MEASURES).map((label) => (
                    <th key={label} className="text-right">
                      {label}
                    </th>
                  ))}
                  {hasTop && <th className="pl-6!">Most frequent</th>}
                </tr>
              </thead>
              <tbody>
                {shown.map(({ column: { name, type, origin, pii }, now, was }) => (
                  <tr key={name} className="align-top">
                    <th scope="row" className="max-w-64">
                      <code className="block truncate font-medium">{name}</code>
                      <span className="block text-muted text-xs">
                        {[type, origin !== "contract" && origin, pii && "pii"].filter(Boolean).join(" · ")}
                        {previous && !(now && was) && (
                          <strong className="font-medium text-odd"> · {now ? "new" : "gone"}</strong>
                        )}
                      </span>
                    </th>
                    {Object.entries(MEASURES).map(([label, measure]) => (
                      <Change key={label} now={now && measure(now)} was={was && measure(was)} />
                    ))}
                    {hasTop && (
                      <td className="pl-6!">{now && <TopValues column={now} rows={report.rows.received} />}</td>
                    )}
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        )}
      </Few>
    </Card>
  );
}

function Change({ now, was }: { now?: string; was?: string }) {
  return (
    <td className="text-right">
      {now ?? <span className="text-muted">–</span>}
      {was !== undefined && was !== now && <span className="block text-muted text-xs">was {was}</span>}
    </td>
  );
}

function TopValues({ column: { top = [] }, rows }: { column: ColumnProfile; rows: number }) {
  return top.slice(0, 3).map(({ value, count }) => (
    <span key={value} className="relative mb-px flex w-44 justify-between gap-2 px-1.5 text-xs" title={shorten(value)}>
      <span
        className="absolute inset-y-0 left-0 rounded-xs bg-accent/15"
        style={{ width: `${(100 * count) / rows}%` }}
      />
      <span className="truncate">{value}</span>
      <span className="text-muted">{percent(count / rows)}</span>
    </span>
  ));
}
