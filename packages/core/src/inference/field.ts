// What is known of each column before any rule is proposed.

import { FORMAT_NAMES, NAMED_FORMATS, type NamedFormat } from "../rules/formats.ts";
import { isText } from "../values/types.ts";
import { hintsOf } from "./hints.ts";
import type { SampledColumn } from "./sample.ts";
import { ABSENT, rowsWith, type Tally, tallyOf } from "./tally.ts";
import { type Typing, typingOf } from "./typing.ts";

export interface Field extends Tally, Typing {
  name: string;
  rows: number;
  hints: ReturnType<typeof hintsOf>;
  named?: { format: NamedFormat; fits: number };
  /** Why it is likely to be personal. */
  pii?: string;
}

/** These mean nothing else. */
const SURE_MARKER = /^(#?n\/a|null|nan|\\N|\(?(blank|empty|null)\)?|<na>|\*{2,}|-{2,})$/i;
/** These may be real: `NA` is Namibia, and `none` an answer. */
const LIKELY_MARKER = /^(n\.?a\.?|none|nil|missing|unknown|[-–—?:*]|\.{1,3})$/i;

/** A host name is left out, as any word is one. */
const TELLING_FORMATS = FORMAT_NAMES.filter((format) => format !== "hostname");
const PERSONAL_FORMATS: readonly NamedFormat[] = ["email", "phone", "ipv4", "ipv6"];
const PERSON = /^(\p{Lu}[\p{L}'.-]* ){1,3}\p{Lu}[\p{L}'.-]*$/u;
/** The formats' patterns are run here by JavaScript, which may backtrack. */
const LONGEST_TRIED = 300;

const matchers = new Map<NamedFormat, RegExp>();

function namedFormatOf(tally: Tally): Field["named"] {
  for (const format of TELLING_FORMATS) {
    const matcher = matchers.get(format) ?? new RegExp(`^(?:${NAMED_FORMATS[format].pattern})$`, "u");
    matchers.set(format, matcher);
    const matches = (value: string) => matcher.test(value.slice(0, LONGEST_TRIED));
    const fits = tally.values.slice(0, 20).some(matches) ? rowsWith(tally, matches) : 0;
    if (fits > 0.85 * tally.present) return { format, fits };
  }
  return undefined;
}

function piiOf({ hints, named, ...tally }: Field): string | undefined {
  if (named && PERSONAL_FORMATS.includes(named.format)) return `each is ${NAMED_FORMATS[named.format].noun}`;
  if (tally.type === "json" && tally.values.slice(0, 100).some(hasPersonalKey)) return "the keys inside it suggest so";
  if (hints("personal") && tally.type !== "boolean") return "its name suggests so";
  return hints("person") && rowsWith(tally, (value) => PERSON.test(value)) > 0.9 * tally.present
    ? "they look like people's names"
    : undefined;
}

function hasPersonalKey(json: string): boolean {
  return [...json.slice(0, 2000).matchAll(/"([\w -]{1,40})"\s*:/g)].some(([, key]) => hintsOf(key)("personal"));
}

function fieldOf(column: SampledColumn, missing: ReadonlySet<string>): Field {
  const tally = tallyOf(column.cells, missing);
  const typing = typingOf(column, tally);
  const named = typing.type === "string" ? namedFormatOf(tally) : undefined;
  const field = {
    name: column.name,
    rows: column.cells.length,
    hints: hintsOf(column.name),
    ...tally,
    ...typing,
    named,
  };
  return { ...field, pii: piiOf(field) };
}

/**
 * Markers of missing values hold for a whole contract. So one that may be real is taken only if every column that has
 * it is otherwise of numbers or dates. `declared` are a contract's own, and then no others are looked for.
 */
export function fieldsIn(columns: readonly SampledColumn[], declared?: readonly string[]) {
  const isMarker = (cell: string) => cell.length <= 8 && (SURE_MARKER.test(cell) || LIKELY_MARKER.test(cell));
  const found = columns.map(({ cells }) => declared ?? [...new Set(cells)].filter(isMarker));
  const hopeful = columns.map((column, index) => fieldOf(column, new Set(found[index])));
  if (declared) return { fields: hopeful, markers: [...declared] };

  const inText = new Set(found.filter((_, index) => isText(hopeful[index].type) && hopeful[index].present > 0).flat());
  const markers = new Set(found.flat().filter((marker) => SURE_MARKER.test(marker) || !inText.has(marker)));
  const fields = hopeful.map((field, index) =>
    found[index].every((marker) => markers.has(marker)) ? field : fieldOf(columns[index], markers),
  );
  return { fields, markers: [...markers] };
}

/** NaN where the row has no value of the type. */
export function numberAt({ ids, numbers }: Field, row: number): number {
  return ids[row] === ABSENT ? Number.NaN : numbers[ids[row]];
}

/** The most decimal places that nearly all of its numbers need. */
export function placesOf(field: Field): number {
  for (let places = 0; places < 6; places++) {
    const isLonger = (_: string, id: number) => {
      const scaled = field.numbers[id] * 10 ** places;
      return Math.abs(scaled - Math.round(scaled)) > 1e-4;
    };
    if (rowsWith(field, isLonger) <= 0.01 * field.present) return places;
  }
  return 6;
}

/** Related columns stand near each other, and trying only these keeps a wide table's time in proportion. */
export function neighbours<Item>(items: readonly Item[], index: number, most: number): Item[] {
  const first = Math.max(0, Math.min(index - most / 2, items.length - most - 1));
  return items.slice(first, first + most + 1).filter((_, i) => first + i !== index);
}
