import { sum } from "../values/sum.ts";

/** Interpolates between neighbours. NaN of no values. */
export function quantile(values: readonly number[], share: number): number {
  const sorted = new Float64Array(values).sort();
  const place = (sorted.length - 1) * share;
  const below = sorted[Math.floor(place)];
  return below + (sorted[Math.ceil(place)] - below) * (place % 1);
}

export function median(values: readonly number[]): number {
  return quantile(values, 0.5);
}

/** The mean without the highest and lowest fifth: steadier than a median, and as deaf to one wild value. */
export function trimmedMean(values: readonly number[]): number {
  const cut = Math.ceil((values.length - 2) / 5);
  const sorted = new Float64Array(values).sort();
  let total = 0;
  for (let i = cut; i < sorted.length - cut; i++) total += sorted[i];
  return total / (sorted.length - 2 * cut);
}

/** A standard deviation of errors that leaves out the wild ones, so long as they are fewer than one in five. */
export function spreadOf(errors: readonly number[]): number {
  if (errors.length === 0) return 0;
  // Four in five normal errors are within 1.28 deviations.
  const wild = (3 * quantile(errors.map(Math.abs), 0.8)) / 1.2816;
  const squares = errors.filter((error) => Math.abs(error) <= wild).map((error) => error ** 2);
  return Math.sqrt(sum(squares) / squares.length);
}

/** Appends to a list that keeps only its latest items. */
export function keepLatest<Item>(items: Item[], item: Item, most: number): void {
  if (items.push(item) > most) items.shift();
}
