import type { Metrics } from "@rowgate/api";
import { grouped } from "@rowgate/core/wording";
import { Area, type DotItemDotProps, Line } from "recharts";
import { TONES } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { BatchChart, type Charted, Key, type Line as TipLine } from "./chart.tsx";
import { ticksUpTo } from "./ticks.ts";

const ACCENT = "var(--color-accent)";

export function Volume({ batches }: Charted) {
  const peak = Math.max(...batches.map(({ rows, expected_rows }) => Math.max(rows.received, expected_rows?.high ?? 0)));
  const legend = (
    <div className="flex flex-wrap gap-x-4">
      <Key swatch={<span className="h-2.5 w-3.5 rounded-xs bg-accent/15" />}>Expected</Key>
      <Key swatch={<span className="size-2.5 rounded-full bg-odd-fill" />}>Unusual</Key>
      <Key swatch={<span className="size-2 rotate-45 bg-bad-fill" />}>Blocked</Key>
    </div>
  );
  return (
    <Card title="Volume" about="Rows received" actions={legend}>
      <BatchChart
        batches={batches}
        title="Rows received in each batch"
        along="time"
        ticks={ticksUpTo(peak)}
        describe={describe}
      >
        <Area
          dataKey={({ expected_rows: band }: Metrics) => band && [band.low, band.high]}
          stroke="none"
          fill={ACCENT}
          fillOpacity={0.11}
          activeDot={false}
          isAnimationActive={false}
        />
        <Line
          dataKey={({ rows }: Metrics) => rows.received}
          stroke={ACCENT}
          strokeWidth={batches.length > 200 ? 1 : 1.75}
          dot={(point: DotItemDotProps) => dot(point, batches)}
          activeDot={{ r: 3.5, stroke: "none" }}
          isAnimationActive={false}
        />
      </BatchChart>
    </Card>
  );
}

function dot({ cx = 0, cy = 0, index }: DotItemDotProps, batches: Metrics[]) {
  const { status, signals } = batches[index];
  const outline = { stroke: "var(--color-card)", strokeWidth: 1.5 };
  if (status === "blocked")
    return <path d={`M${cx} ${cy - 6.5}l6.5 6.5-6.5 6.5-6.5-6.5z`} fill={TONES.bad.fill} {...outline} />;
  if (signals.includes("volume")) return <circle cx={cx} cy={cy} r={5} fill={TONES.odd.fill} {...outline} />;
  return batches.length <= 31 ? <circle cx={cx} cy={cy} r={2.5} fill={ACCENT} /> : null;
}

function describe({ rows, expected_rows: band }: Metrics): TipLine[] {
  return [
    ["Received", grouped(rows.received)],
    ["Expected", band ? `${grouped(Math.round(band.low))} to ${grouped(Math.round(band.high))}` : "not known yet"],
    ["Quarantined", grouped(rows.quarantined)],
  ];
}
