// A wide dataset has 200,000 cells here, which no chart of SVG shapes can hold. Each column is one line of pixels.

import { counted } from "@rowgate/core/wording";
import { useRouter } from "next/navigation";
import { type MouseEvent, memo, useMemo, useState } from "react";
import { to } from "../ui/address.ts";
import { Scroller } from "../ui/controls.tsx";
import { percent } from "../ui/format.ts";
import { Card } from "../ui/screen.tsx";
import { Few } from "../ui/states.tsx";
import { BatchCard, type Charted, Key, tickFormat } from "./chart.tsx";
import { type NullRow, nullRowsOf } from "./null-rows.ts";

/** Red, green and blue. They are drawn translucent, and so suit either theme. */
const INDIGO = [99, 102, 241];
const GREY = [128, 132, 148];

const GRID =
  "grid grid-cols-[minmax(0,8.5rem)_minmax(0,1fr)_3rem] items-center gap-x-3 px-4 text-xs max-sm:grid-cols-[5.5rem_minmax(0,1fr)_2.75rem] max-sm:gap-x-2";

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
      <Scroller
        label="Null rate of each column in each batch"
        className="max-h-80"
        onMouseLeave={() => setCell(undefined)}
      >
        <Few of={rows} step={250}>
          {(shown) => shown.map((row) => <Row key={row.column} row={row} batches={batches} onPoint={setCell} />)}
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

const Row = memo(function Row({ row, batches, onPoint }: Charted & { row: NullRow; onPoint: (cell: Cell) => void }) {
  const router = useRouter();
  const { column, rates, highest } = row;
  const indexAt = ({ clientX, currentTarget }: MouseEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.max(0, Math.min(rates.length - 1, Math.floor(((clientX - left) / width) * rates.length)));
  };
  const gaps = `linear-gradient(to left, transparent 1px, black 0) 0 0 / ${100 / rates.length}% 100%`;
  return (
    <div className={`${GRID} h-5.5 [content-visibility:auto]`}>
      <span className="truncate font-mono" title={column}>
        {column}
      </span>
      <canvas
        ref={(canvas) => canvas?.getContext("2d", { willReadFrequently: true })?.putImageData(pixelsOf(rates), 0, 0)}
        role="img"
        aria-label={`At most ${percent(highest)} missing`}
        width={rates.length}
        height={1}
        className="h-5 w-full cursor-pointer rounded-xs [image-rendering:pixelated]"
        style={{ mask: rates.length <= 100 ? gaps : undefined }}
        onMouseMove={(event) => onPoint({ row, index: indexAt(event), x: event.clientX, y: event.clientY })}
        onClick={(event) => router.push(to.run(batches[indexAt(event)].run, { tab: "profile" }))}
      />
      <span className="text-right text-muted tabular-nums">{describe(rates[rates.length - 1])}</span>
    </div>
  );
});

/** The scale is a square root, so that a rate of 1% can be told from none. */
function pixelsOf(rates: Float64Array): ImageData {
  const image = new ImageData(rates.length, 1);
  rates.forEach((rate, index) => {
    if (Number.isNaN(rate)) return;
    image.data.set(rate === 0 ? GREY : INDIGO, index * 4);
    image.data[index * 4 + 3] = rate === 0 ? 28 : 36 + 219 * Math.sqrt(rate);
  });
  return image;
}
