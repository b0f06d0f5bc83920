import type { Metrics } from "@rowgate/api";
import { counted, grouped } from "@rowgate/core/wording";
import { Area, Bar } from "recharts";
import { Card } from "../ui/screen.tsx";
import { Empty } from "../ui/states.tsx";
import { BatchChart, type Charted, Key, type Line } from "./chart.tsx";
import { ticksUpTo } from "./ticks.ts";

const COLOURS = ["#6366f1", "#f0a830", "#14b8a6", "#ec6a9c", "#5bb8f0"];

/** Past this many batches a bar is thinner than its gap, and a shape for each is slow to draw. */
const MOST_BARS = 120;

export function Failures({ batches }: Charted) {
  const series = seriesOf(batches);
  const { ticks, isCut } = scaleOf(batches);
  return (
    <Card
      title="Failures by rule"
      about={isCut ? `Rows. Bars past ${grouped(Math.max(...ticks))} are cut short.` : "Rows"}
    >
      {series.length === 0 ? (
        <Empty title="No row broke a rule in these batches" />
      ) : (
        <>
          <BatchChart
            batches={batches}
            title="Rows that broke each rule, in each batch"
            along="batch"
            ticks={ticks}
            describe={describe}
          >
            {series.map(({ label, fill, rowsIn }) => {
              const shape = { dataKey: rowsIn, fill, stackId: "rules", isAnimationActive: false };
              return batches.length <= MOST_BARS ? (
                <Bar key={label} {...shape} maxBarSize={32} />
              ) : (
                <Area key={label} {...shape} type="step" stroke="none" fillOpacity={1} activeDot={false} />
              );
            })}
          </BatchChart>
          <div className="flex flex-wrap gap-x-4 gap-y-1 px-4 pb-3.5">
            {series.map(({ label, fill }) => (
              <Key key={label} swatch={<span className="size-2.5 shrink-0 rounded-xs" style={{ background: fill }} />}>
                {label}
              </Key>
            ))}
          </div>
        </>
      )}
    </Card>
  );
}

/** The rules that most rows broke, and then the rest as one. */
function seriesOf(batches: Metrics[]) {
  const totals = new Map<string, number>();
  for (const [rule, rows] of batches.flatMap(({ failed_rows }) => Object.entries(failed_rows)))
    if (rows > 0) totals.set(rule, (totals.get(rule) ?? 0) + rows);
  const rules = [...totals].sort(([, a], [, b]) => b - a).map(([rule]) => rule);
  const groups = [...rules.slice(0, COLOURS.length).map((rule) => [rule]), rules.slice(COLOURS.length)];
  return groups
    .filter((group) => group.length > 0)
    .map((group, index) => {
      const wanted = new Set(group);
      return {
        label: group.length === 1 ? group[0] : counted(group.length, "other rule"),
        fill: COLOURS.at(index) ?? "var(--color-edge)",
        rowsIn: ({ failed_rows }: Metrics) =>
          Object.entries(failed_rows).reduce((sum, [rule, rows]) => (wanted.has(rule) ? sum + rows : sum), 0),
      };
    });
}

/** On its own scale, one batch that broke wholly would flatten all the others. */
function scaleOf(batches: Metrics[]) {
  const totals = batches.map(({ failed_rows }) => Object.values(failed_rows).reduce((sum, rows) => sum + rows, 0));
  const sorted = totals.filter((total) => total > 0).sort((a, b) => a - b);
  const usual = sorted[Math.floor((sorted.length - 1) * 0.9)];
  const peak = Math.max(...totals);
  const isCut = peak > 5 * usual;
  return { ticks: ticksUpTo(isCut ? 2 * usual : peak), isCut };
}

function describe({ failed_rows }: Metrics): Line[] {
  return Object.entries(failed_rows)
    .sort(([, a], [, b]) => b - a)
    .slice(0, 10)
    .map(([rule, rows]) => [rule, rows > 0 ? grouped(rows) : "the batch"]);
}
