// A table whose columns have the shapes that real ones do, and whose batches differ by more than chance.

import { type ColumnDefinition, defineContract } from "@rowgate/core";
import { bell, type Random, uniform } from "./draws.ts";

interface Shape {
  type: ColumnDefinition["type"];
  /** `lean` is 0 for one kind of customer and 1 for the other. */
  draw(random: Random, lean: number): string;
}

const price = (spread: number): Shape => ({
  type: "decimal",
  draw: (random, lean) => Math.exp(3 + 0.3 * lean + spread * bell(random)).toFixed(2),
});

/** The first value is the most common, and each one after it is rarer. */
const category = (values: number, steepness: number): Shape => ({
  type: "string",
  draw: (random, lean) => `v${Math.floor(values * random.fraction() ** (steepness + lean / 2))}`,
});

const SHAPES: Shape[] = [
  price(0.8),
  category(4, 2),
  price(2),
  category(12, 3),
  { type: "integer", draw: (random, lean) => String(random.skewed(1, 6 + lean)) },
  { type: "boolean", draw: (random, lean) => String(random.chance(0.7 + lean / 10)) },
  { type: "decimal", draw: (random, lean) => (20 + lean + 5 * bell(random)).toFixed(1) },
  category(40, 2),
  { type: "decimal", draw: (random) => (random.chance(0.6) ? "0" : uniform(random, 1, 30).toFixed(2)) },
  { type: "integer", draw: (random) => (random.chance(0.1) ? "" : String(random.between(18, 80))) },
];

const POOL_ROWS = 50_000;
/** The share of a spoilt batch's rows that are given one of their column's less common categories. */
const RELABELLED = 0.5;

export function wideTable(width: number, random: Random) {
  const columns = Array.from({ length: width }, (_, i) => {
    const shape = SHAPES[i % SHAPES.length];
    return { name: `c${i}`, ...shape, numeric: shape.type === "integer" || shape.type === "decimal" };
  });
  const spoil = (cell: string, { type, numeric }: (typeof columns)[number]) => {
    if (numeric) return cell && String(Math.round(Number(cell) * 100));
    if (!random.chance(RELABELLED)) return cell;
    return type === "boolean" ? "false" : "v3";
  };
  // Drawing whole lines from pools makes a batch of 100,000 rows quickly, with all the noise of sampling.
  const pools = (spoilt: boolean) =>
    [0, 1].map((lean) =>
      Array.from({ length: POOL_ROWS }, () => {
        const cells = columns.map(({ draw }) => draw(random, lean));
        return Buffer.from(`${spoilt ? cells.map((cell, i) => spoil(cell, columns[i])) : cells}\n`);
      }),
    );
  const lines = { clean: pools(false), spoilt: pools(true) };
  const header = Buffer.from(`${columns.map(({ name }) => name)}\n`);

  return {
    columns,
    contract: defineContract({
      dataset: "wide",
      columns: Object.fromEntries(columns.map(({ name, type }) => [name, { type }])),
    }),
    /** In a spoilt batch, every number is in hundredths and every category has shifted. */
    csv(kind: keyof typeof lines, rows: number, day: number): Uint8Array {
      const mix = (day % 7 < 5 ? 0.3 : 0.55) + day / 2000 + 0.06 * bell(random);
      const drawn = Array.from({ length: rows }, () => random.pick(lines[kind][Number(random.chance(mix))]));
      return Buffer.concat([header, ...drawn]);
    },
  };
}
