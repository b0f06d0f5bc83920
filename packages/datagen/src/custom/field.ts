import type { Column, Contract, Value } from "@rowgate/core";
import { type Decimal, decimal, isText, isTime, SECONDS_A_DAY } from "@rowgate/core/values";
import type { BatchSettings } from "../batch.ts";
import { POOL_SIZE, type Pools } from "../random/pools.ts";
import { impossibleDate } from "../spoil.ts";
import { guessPeriod, guessRange, guessText } from "./guesses.ts";
import { CASES } from "./interpret.ts";
import { spellingOf } from "./spellings.ts";

/** The values of one column. */
export interface Field {
  column: Column;
  /** The decimal places that its values usually have. */
  places: number;
  /** A likely value, or if `wide` one of so many that a key can be found among them. */
  draw(wide: boolean): Value;
  /** What a reader makes of the value once it is written: `null` if missing, and nothing if it cannot be written. */
  fit(value: Value): Value | null | undefined;
  write(value: Value): string;
  /** Text that is not of its type in any spelling. */
  unreadable(): string | undefined;
}

export type Stock = BatchSettings & { pools: Pools };

/** What a file would not give back as it was written. */
const UNWRITABLE = /[^\P{Cc}\n\t]|\p{Cs}/u;

function isJsonDocument(text: string): boolean {
  try {
    return /^[[{]/.test(text) && JSON.stringify(JSON.parse(text)) === text;
  } catch {
    return false;
  }
}

function textField(column: Column, missing: ReadonlySet<string>, { pools, random, rows }: Stock): Field {
  const likely = pools.of(guessText(column));
  const numbered = () => likely().replace(/(?=@)|(?=\}$)|$/, String(random.between(1, 20 * rows)));
  const isRandomAlready = /^(uuid|ipv[46])$/.test(column.constraints.format ?? "");
  const fit = (value: Value) => {
    const plain = (column.trim ? String(value).trim() : String(value)).normalize();
    const text = column.normalize ? CASES[column.normalize](plain) : plain;
    if (text === "" || missing.has(text)) return null;
    // Where trimming and the case of a letter such as ß leave any doubt, the value is not used.
    const doubtful = text.trim() === "" || (text !== text.trim() && missing.has(text.trim()));
    const settled = !column.normalize || CASES[column.normalize](text).normalize() === text;
    if (doubtful || !settled || UNWRITABLE.test(text)) return undefined;
    return column.type !== "json" || isJsonDocument(text) ? text : undefined;
  };
  // Most values come from a pool, and changing their case is slow.
  const fitted = new Map<Value, string | null | undefined>();
  return {
    column,
    places: 0,
    draw: (wide) => (!wide ? likely() : isRandomAlready ? pools.fresh(guessText(column)) : numbered()),
    fit(value) {
      if (!column.normalize || fitted.size > 2 * POOL_SIZE) return fitted.get(value) ?? fit(value);
      if (!fitted.has(value)) fitted.set(value, fit(value));
      return fitted.get(value);
    },
    write: String,
    unreadable: () => (column.type === "json" ? `${likely().slice(0, -1)},` : undefined),
  };
}

/** In the column's units: the likely range, moved within its bounds. */
function rangeOf(column: Column, { period, rows }: Stock, wide: boolean): [Decimal, Decimal] {
  const unit = column.type === "timestamp" ? SECONDS_A_DAY : 1;
  const [firstDay, lastDay] = guessPeriod(column, period);
  const [from, to] = isTime(column.type) ? [firstDay * unit, (lastDay + 1) * unit - 1] : guessRange(column);
  const room = wide ? 4 * rows : 0;
  const [least, most] = (isTime(column.type) ? [from - room, to] : [from, to + room]).map((end) => decimal.of(end));
  const span = decimal.subtract(most, least);
  const { min, gt, max, lt } = column.constraints;
  const [low, high] = [min ?? gt, max ?? lt];
  const isBelow = (a: Decimal, b: Decimal) => decimal.compare(a, b) < 0;
  // Bounds of 20,000 and 500,000 describe the values. A `max` that is vastly larger only guards against nonsense.
  const size = low && !isTime(column.type) && isBelow(span, low) ? low : span;
  const narrow = low && high && isBelow(decimal.subtract(high, low), decimal.multiply(size, decimal.of(100)));
  if (narrow && (wide || !isTime(column.type))) return [low, high];
  if (low && !isBelow(low, most)) return [low, narrow ? high : decimal.add(low, span)];
  if (high && !isBelow(least, high)) return [narrow ? low : decimal.subtract(high, span), high];
  return [low && isBelow(least, low) ? low : least, high && isBelow(high, most) ? high : most];
}

const NOT_NUMBERS = ["n/a", "TBD", "12..5", "1O0", "#VALUE!", "ten"];

function numberField(column: Column, missing: ReadonlySet<string>, stock: Stock): Field {
  const { random } = stock;
  const { min, max, gt, lt, scale } = column.constraints;
  const spelling = spellingOf(column);
  const finest = Math.max(2, ...[min, max, gt, lt].map((bound) => bound?.scale ?? 0));
  const places = column.type === "decimal" ? Math.min(scale ?? finest, Math.max(finest, 6)) : 0;
  const ranges = [false, true].map((wide) => rangeOf(column, stock, wide));
  const edges = [min, max].filter((edge) => edge !== undefined);
  return {
    column,
    places,
    draw(wide) {
      if (column.type === "boolean") return decimal.of(random.below(2));
      // A value that is exactly on a bound is the decoy for it.
      if (edges.length > 0 && random.chance(0.01)) return random.pick(edges);
      const [least, most] = ranges[Number(wide)];
      const way = decimal.multiply(decimal.subtract(most, least), decimal.of(random.below(1e9), 9));
      return decimal.round(decimal.add(least, way), places);
    },
    fit(value) {
      if (typeof value === "string") return undefined;
      const exact = decimal.reduce(value);
      const fitted = spelling.fit(exact.scale < places ? decimal.round(exact, places) : exact);
      return fitted && missing.size > 0 && missing.has(spelling.write(fitted)) ? null : fitted;
    },
    write: (value) => (typeof value === "string" ? value : spelling.write(value)),
    unreadable() {
      const date = `${impossibleDate(2025, random)}${column.type === "timestamp" ? "T09:30:00Z" : ""}`;
      const texts = isTime(column.type)
        ? [date, date, "TBD"]
        : column.type === "boolean"
          ? ["maybe", "2"]
          : NOT_NUMBERS;
      const text = random.pick(texts);
      return missing.has(text) ? undefined : text;
    },
  };
}

export function fieldsFor({ columns, missingValues }: Contract, stock: Stock): Field[] {
  const missing = new Set(missingValues);
  return columns.map((column) => {
    const field = (isText(column.type) ? textField : numberField)(column, missing, stock);
    const { values, references } = column.constraints;
    if (values) return { ...field, draw: () => stock.random.pick(values) };
    if (!references) return field;
    // Many rows name the same row of the other table.
    const known = stock.pools.of(() => field.draw(false), Math.min(Math.ceil(stock.rows / 4), POOL_SIZE));
    return { ...field, draw: (wide) => (wide ? field.draw(true) : known()) };
  });
}
