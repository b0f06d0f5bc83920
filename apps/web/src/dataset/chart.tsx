// What the charts of a dataset's batches share.

import type { Metrics } from "@rowgate/api";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from "recharts";
import { to } from "../ui/address.ts";
import { clock, compact, day, moment, shortDay } from "../ui/format.ts";
import { Badge, STATUSES } from "../ui/marks.tsx";

export interface Charted {
  /** Oldest first, and at least one. */
  batches: Metrics[];
}

const DAY_MS = 86_400_000;
const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)", fontSize: 11 } };

export const timeOf = ({ at }: Metrics) => Date.parse(at);

/** As much of a time as tells the batches apart. */
export function tickFormat(batches: Metrics[]): (at: string | number) => string {
  const days = (timeOf(batches[batches.length - 1]) - timeOf(batches[0])) / DAY_MS;
  return days > 300 ? day : days > 3 ? shortDay : (at) => `${shortDay(at)} ${clock(at)}`;
}

interface ChartProps extends Charted {
  title: string;
  /** By time, gaps show. By batch, each has an equal width. */
  along: "time" | "batch";
  /** Of the counts. A bar that passes the last is cut off there. */
  ticks: number[];
  describe: (batch: Metrics) => Line[];
  children: ReactNode;
}

export function BatchChart({ batches, title, along, ticks, describe, children }: ChartProps) {
  const router = useRouter();
  const format = tickFormat(batches);
  const open = (run: string | undefined) => run && router.push(to.run(run));
  const batchAt = (index: unknown): Metrics | undefined => batches[Number(index ?? Number.NaN)];
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the chart inside takes the focus, and the arrows move along it
    <div
      onKeyDown={({ key, currentTarget }) =>
        key === "Enter" && open(currentTarget.querySelector<HTMLElement>("[data-run]")?.dataset.run)
      }
      className="px-2 pb-2 [&_.recharts-surface]:cursor-pointer [&_g]:outline-none"
    >
      <ComposedChart
        responsive
        aria-label={title}
        data={batches}
        style={{ height: 220 }}
        margin={{ top: 8, right: 16 }}
        barCategoryGap="12%"
        onClick={({ activeIndex }) => open(batchAt(activeIndex)?.run)}
      >
        <CartesianGrid vertical={false} verticalCoordinatesGenerator={() => []} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey={timeOf}
          tickFormatter={format}
          minTickGap={48}
          ticks={spaced(batches).map(timeOf)}
          {...(along === "time" && { type: "number", scale: "utc", domain: ["dataMin", "dataMax"] })}
        />
        <YAxis
          {...AXIS}
          width={44}
          ticks={ticks}
          domain={[0, Math.max(...ticks)]}
          allowDataOverflow={along === "batch"}
          tickFormatter={(value) => compact(value)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--color-edge)" }}
          filterNull={false}
          content={({ active, activeIndex }) => {
            const batch = batchAt(activeIndex);
            return active && batch ? <BatchCard batch={batch} lines={describe(batch)} /> : null;
          }}
        />
        {children}
      </ComposedChart>
    </div>
  );
}

/** A few to label. The axis would otherwise measure a label for each of a thousand. */
function spaced(batches: Metrics[]): Metrics[] {
  const step = Math.ceil(batches.length / 13);
  return batches.filter((_, index) => index % step === 0);
}

export type Line = [label: string, value: string];

export function BatchCard({ batch, lines }: { batch: Metrics; lines: Line[] }) {
  return (
    <div data-run={batch.run} className="menu w-max max-w-80 p-2.5 text-xs">
      <p className="mb-1.5 flex items-center justify-between gap-4 font-medium">
        {moment(batch.at)} <Badge mark={STATUSES[batch.status]} />
      </p>
      {lines.map(([label, value]) => (
        <p key={label} className="flex justify-between gap-4 leading-5">
          <span className="truncate text-muted">{label}</span>
          <span className="shrink-0 tabular-nums">{value}</span>
        </p>
      ))}
    </div>
  );
}

export function Key({ swatch, children }: { swatch: ReactNode; children: string }) {
  return (
    <span className="flex min-w-0 items-center gap-1.5 text-muted text-xs">
      {swatch}
      <span className="truncate">{children}</span>
    </span>
  );
}
