// Only the rows in view are in the page, and of a wide file only the columns in view.

import type { QuarantinedRow } from "@rowgate/api";
import { grouped, shorten } from "@rowgate/core/wording";
import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, useEffect, useMemo, useRef, useState } from "react";
import { Scroller } from "../ui/controls.tsx";
import { RowDialog, Value } from "./row-dialog.tsx";

const ROW_HEIGHT = 33;
const CHARACTER_WIDTH = 7.3;
const LINE_WIDTH = 84;
/** The next page is asked for when this few rows are left below. */
const LOOKAHEAD = 150;

interface Props {
  columns: string[];
  rows: QuarantinedRow[];
  total: number;
  /** A column to bring into view at the start. */
  focus?: string;
  onNearEnd?: () => unknown;
}

export function RowGrid({ columns, rows, total, focus, onNearEnd }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const [opened, setOpened] = useState<QuarantinedRow>();
  const [{ reasonsWidth, widths }] = useState(() => measure(columns, rows));
  const shared = { getScrollElement: () => scroller.current, useFlushSync: false };
  const down = useVirtualizer({ ...shared, count: rows.length, estimateSize: () => ROW_HEIGHT, overscan: 10 });
  const across = useVirtualizer({
    ...shared,
    horizontal: true,
    count: columns.length,
    estimateSize: (index) => widths[index],
    paddingStart: LINE_WIDTH + reasonsWidth,
    overscan: 3,
  });

  const focused = focus === undefined ? -1 : columns.indexOf(focus);
  useEffect(() => void (focused >= 0 && across.scrollToIndex(focused)), [focused, across]);

  const [visible, sideways] = [down.getVirtualItems(), across.getVirtualItems()];
  const [first, last] = [visible.at(0), visible.at(-1)];
  const isNearEnd = last !== undefined && last.index > rows.length - LOOKAHEAD;
  useEffect(() => void (isNearEnd && onNearEnd?.()), [isNearEnd, onNearEnd]);

  const [from, until] = [sideways.at(0)?.index ?? 0, (sideways.at(-1)?.index ?? -1) + 1];
  const shown = useMemo(() => columns.slice(from, until), [columns, from, until]);
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  return (
    <Scroller
      ref={scroller}
      label="Quarantined rows"
      className="max-h-[max(20rem,100dvh-10rem)] rounded-b-xl border-t [overflow-anchor:none]"
    >
      <table
        aria-rowcount={total + 1}
        className="min-w-full table-fixed text-left text-xs"
        style={{ width: across.getTotalSize() }}
      >
        <thead className="sticky top-0 z-10 bg-wash text-muted">
          <tr className="*:truncate *:py-2 *:font-medium [&>th]:px-3">
            <th className="sticky left-0 bg-wash" style={{ width: LINE_WIDTH }}>
              Line
            </th>
            <th style={{ width: reasonsWidth }}>Reasons</th>
            <td style={{ width: sum(widths.slice(0, from)) }} />
            {shown.map((column, index) => (
              <th key={column} title={column} className="font-mono" style={{ width: widths[from + index] }}>
                {column}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          <tr style={{ height: first?.start }} />
          {visible.map(({ index }) => (
            <Row key={index} row={rows[index]} index={index} columns={shown} onOpen={setOpened} />
          ))}
          <tr style={{ height: down.getTotalSize() - (last?.end ?? 0) }} />
        </tbody>
      </table>
      {opened && <RowDialog row={opened} columns={columns} onClose={() => setOpened(undefined)} />}
    </Scroller>
  );
}

interface RowProps {
  row: QuarantinedRow;
  index: number;
  columns: string[];
  onOpen: (row: QuarantinedRow) => void;
}

const Row = memo(function Row({ row, index, columns, onOpen }: RowProps) {
  const { line, reasons, details, record, offending, raw } = row;
  const isUnread = raw !== null && columns.every((column) => record[column] === "");
  return (
    <tr
      aria-rowindex={index + 2}
      className="border-t bg-card font-mono *:truncate hover:bg-page"
      style={{ height: ROW_HEIGHT }}
    >
      <th scope="row" className="sticky left-0 bg-inherit px-3 font-normal">
        <button type="button" className="link" aria-label={`Line ${grouped(line)}`} onClick={() => onOpen(row)}>
          {grouped(line)}
        </button>
      </th>
      <td className="px-3 text-muted" title={details}>
        {reasons.join(", ")}
      </td>
      <td />
      {isUnread ? (
        <td colSpan={columns.length + 1} className="px-2">
          <Value text={raw.slice(0, 400)} offends />
        </td>
      ) : (
        columns.map((column) => (
          <td key={column} className={offending.includes(column) ? "px-2" : "px-3"}>
            <Value text={shorten(record[column])} offends={offending.includes(column)} />
          </td>
        ))
      )}
    </tr>
  );
});

/** Widths that suit the first page. They then stay, so that nothing shifts while scrolling. */
function measure(columns: string[], rows: QuarantinedRow[]) {
  const widthOf = (texts: string[]) =>
    Math.ceil(Math.min(38, Math.max(7, ...texts.map(({ length }) => length))) * CHARACTER_WIDTH) + 26;
  return {
    reasonsWidth: widthOf(rows.map(({ reasons }) => reasons.join(", "))),
    widths: columns.map((column) => widthOf([column, ...rows.map(({ record }) => record[column])])),
  };
}
