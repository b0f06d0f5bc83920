import type { Dimension } from "@rowgate/core";
import { capitalized, percent } from "../ui/format.ts";
import { keysOf } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { Sparkline } from "../ui/sparkline.tsx";
import type { Charted } from "./chart.tsx";

const MEANINGS: Record<Dimension, string> = {
  completeness: "Values are there",
  uniqueness: "Keys do not repeat",
  validity: "Values are well formed",
  consistency: "Values agree",
  timeliness: "Data is recent",
  accuracy: "Figures are as they should be",
};

export function Dimensions({ batches }: Charted) {
  return (
    <Card title="Quality" about="Mean pass rate of rules, last batch">
      <ul className="flex grow flex-col">
        {keysOf(MEANINGS).map((dimension) => {
          const shares = batches.map(({ dimensions }) => dimensions[dimension]);
          const known = shares.filter((share) => share !== undefined);
          const latest = shares.at(-1);
          return (
            <li key={dimension} className="flex grow items-center gap-3 border-t px-4 py-1.5">
              <p className="min-w-0 grow truncate font-medium" title={MEANINGS[dimension]}>
                {capitalized(dimension)}
              </p>
              {known.length > 0 && <Sparkline values={shares} floor={Math.min(0.95, ...known)} />}
              <p
                className={`w-16 shrink-0 py-1 text-right tabular-nums ${latest === undefined ? "text-muted" : "font-medium"}`}
              >
                {latest === undefined ? "No rule" : percent(latest)}
              </p>
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
