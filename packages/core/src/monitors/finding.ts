import { grouped } from "../wording.ts";

export type { Finding, SchemaChange } from "../report/schema.ts";

/** The values that would have raised no finding, ends included. */
export interface Band {
  low: number;
  high: number;
}

export function isWithin(value: number, { low, high }: Band): boolean {
  return value >= low && value <= high;
}

export function around(centre: number, margin: number): Band {
  return { low: centre - margin, high: centre + margin };
}

/** The narrowest band that holds them all. */
export function hull(...bands: Band[]): Band {
  return { low: Math.min(...bands.map(({ low }) => low)), high: Math.max(...bands.map(({ high }) => high)) };
}

/** A statistic as messages write it: to four digits or to the unit, whichever says more. */
export function figure(value: number): string {
  const size = Math.abs(value);
  return size >= 1000 && size < 1e21 ? grouped(Math.round(value)) : String(Number(value.toPrecision(4)));
}

export function percent(share: number): string {
  return `${Number((share * 100).toFixed(1))}%`;
}

export function describeBand({ low, high }: Band, write: (value: number) => string): string {
  return `${write(low)} to ${write(high)} was expected`;
}
