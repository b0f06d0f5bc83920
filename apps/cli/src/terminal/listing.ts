import { grouped } from "@rowgate/core";
import type { Colours } from "./colours.ts";
import { aligned } from "./layout.ts";

type Row = Record<string, string | number>;

/** A table whose headings are the rows' keys. `styles` colours the columns that it names. */
export function listing(
  rows: readonly Row[],
  { dim }: Colours,
  styles: Record<string, (text: string) => string> = {},
): string[] {
  const keys = Object.keys(rows[0]);
  const widest = (key: string) =>
    Math.max(...rows.map((row) => row[key]).map((cell) => (typeof cell === "number" ? grouped(cell).length : 0)));
  const headings = keys.map((key) => key.padStart(widest(key)));
  const [first, ...rest] = aligned(
    [headings, ...rows.map(Object.values)],
    keys.map((key) => styles[key]),
  );
  return [dim(first), ...rest.map((line) => line.trimEnd())];
}

/** A time to the minute. Histories are in UTC. */
export function minuteOf(time: string): string {
  return time.slice(0, 16).replace("T", " ");
}
