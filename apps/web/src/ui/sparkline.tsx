import { Area, AreaChart, YAxis } from "recharts";

/** A trend beside its figure, oldest first. `floor` is the bottom of its scale. */
export function Sparkline({ values, floor = 0 }: { values: (number | undefined)[]; floor?: number }) {
  const data = (values.length === 1 ? [values[0], values[0]] : values).map((value) => ({ value }));
  return (
    <div aria-hidden className="pointer-events-none shrink-0">
      <AreaChart width={104} height={28} data={data} margin={{ top: 2, bottom: 1 }} accessibilityLayer={false}>
        <YAxis hide domain={[floor, "dataMax"]} />
        <Area
          dataKey="value"
          stroke="var(--color-accent)"
          strokeWidth={1.25}
          fill="var(--color-accent)"
          fillOpacity={0.08}
          isAnimationActive={false}
        />
      </AreaChart>
    </div>
  );
}
