// A wide dataset has 200,000 cells here, which no chart of SVG shapes can hold. Each is one pixel of a canvas, scaled up.

import { counted } from "@rowgate/core/wording";
import { useRouter } from "next/navigation";
import { Fragment, type MouseEvent, memo, useMemo, useState } from "react";
import { to } from "../ui/address.ts";
import { Scroller } from "../ui/controls.tsx";
import { percent } from "../ui/format.ts";
import { Card } from "../ui/screen.tsx";
import { Few } from "../ui/states.tsx";
import { BatchCard, type Charted, Key, tickFormat } from "./chart.tsx";
import { type NullRow, nullRowsOf } from "./null-rows.ts";

/** Red, green and blue. They are drawn translucent, and so suit either theme. */
const INDIGO = Uint8Array.of(99, 102, 241);
const GREY = Uint8Array.of(128, 132, 148);

const GRID =
  "grid grid-cols-[minmax(0,8.5rem)_minmax(0,1fr)_3rem] gap-x-3 px-4 text-xs max-sm:grid-cols-[5.5rem_minmax(0,1fr)_2.75rem] max-sm:gap-x-2";

interface Cell {
  row: NullRow;
  index: number;
  x: number;
  y: number;
}

export function NullRates({ batches }: Charted) {
  const rows = useMemo(() => nullRowsOf(batches), [batches]);
  const [cell, setCell] = useState<Cell>();
  const format = tickFormat(batches);
  const legend = (
    <div className="flex gap-4">
      <Key swatch={<span className="h-2.5 w-10 rounded-xs bg-linear-to-r from-[#6366f1]/15 to-[#6366f1]" />}>
        Up to 100%
      </Key>
      <Key swatch={<span className="size-2.5 rounded-xs border border-edge border-dashed" />}>No such column</Key>
    </div>
  );
  return (
    <Card title="Null rates" about={counted(rows.length, "column")} actions={legend}>
      <Scroller label="Null rate of each column in each batch" className="max-h-90 bg-card">
        <Few of={rows} step={250}>
          {(shown) => shown.length > 0 && <HeatMap rows={shown} batches={batches} onPoint={setCell} />}
        </Few>
      </Scroller>
      <div className={`${GRID} pt-1.5 pb-3 text-[0.6875rem] text-muted`}>
        <span className="col-start-2 flex justify-between">
          <span>{format(batches[0].at)}</span>
          <span>{format(batches[batches.length - 1].at)}</span>
        </span>
        <span className="text-right">Latest</span>
      </div>
      {cell && cell.index < batches.length && (
        <div
          className="pointer-events-none fixed z-40 -translate-x-full"
          style={{ left: Math.max(300, cell.x), top: cell.y + 14 }}
        >
          <BatchCard batch={batches[cell.index]} lines={[[cell.row.column, describe(cell.row.rates[cell.index])]]} />
        </div>
      )}
    </Card>
  );
}

const describe = (rate: number) => (Number.isNaN(rate) ? "absent" : percent(rate));

const HeatMap = memo(function HeatMap({
  rows,
  batches,
  onPoint,
}: Charted & { rows: NullRow[]; onPoint: (cell?: Cell) => void }) {
  const router = useRouter();
  const cellAt = ({ clientX: x, clientY: y, currentTarget }: MouseEvent): Cell => {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const place = (share: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    return {
      row: rows[place((y - top) / height, rows.length)],
      index: place((x - left) / width, batches.length),
      x,
      y,
    };
  };
  const gaps = [
    `linear-gradient(to top, var(--color-card) 2px, transparent 0) 0 0 / 100% ${100 / rows.length}%`,
    `linear-gradient(to left, var(--color-card) min(1px, 12%), transparent 0) 0 0 / ${100 / batches.length}% 100%`,
  ];
  return (
    <div className={`${GRID} leading-5.5`}>
      {rows.map(({ column, rates }) => (
        <Fragment key={column}>
          <span className="col-start-1 truncate font-mono" title={column}>
            {column}
          </span>
          <span className="col-start-3 text-right text-muted tabular-nums">{describe(rates[rates.length - 1])}</span>
        </Fragment>
      ))}
      <div className="relative col-start-2 *:absolute *:size-full" style={{ gridRow: `1 / span ${rows.length}` }}>
        <canvas
          ref={(canvas) => canvas?.getContext("2d", { willReadFrequently: true })?.putImageData(pixelsOf(rows), 0, 0)}
          role="img"
          aria-label="A heat map of null rates. Each run's profile has the figures."
          width={batches.length}
          height={rows.length}
          className="cursor-pointer [image-rendering:pixelated]"
          onMouseMove={(event) => onPoint(cellAt(event))}
          onMouseLeave={() => onPoint(undefined)}
          onClick={(event) => router.push(to.run(batches[cellAt(event).index].run, { tab: "profile" }))}
        />
        <div
          className="pointer-events-none"
          style={{ background: gaps.slice(0, batches.length > 100 ? 1 : 2).join() }}
        />
      </div>
    </div>
  );
});

/** The scale is a square root, so that a rate of 1% can be told from none. */
function pixelsOf(rows: NullRow[]): ImageData {
  const image = new ImageData(rows[0].rates.length, rows.length);
  let at = 0;
  for (const { rates } of rows) {
    for (const rate of rates) {
      image.data.set(rate === 0 ? GREY : INDIGO, at);
      image.data[at + 3] = Number.isNaN(rate) ? 0 : rate === 0 ? 28 : 36 + 219 * Math.sqrt(rate);
      at += 4;
    }
  }
  return image;
}
