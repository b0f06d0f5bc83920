// The shape of text: a named format, the pattern of a code, or the least length of prose.

import { NAMED_FORMATS } from "../rules/formats.ts";
import type { Field } from "./field.ts";
import { type KeyProposal, toleranceFor } from "./proposal.ts";
import { commonest, percent, quantile, rowsWith } from "./tally.ts";

const RUNS = /\d+|[A-Z]+|[a-z]+|./gs;
const MOST_RUNS = 12;
const LONGEST_CODE = 48;
const CLASSES: Record<string, string> = { "0": "\\d", A: "[A-Z]", a: "[a-z]" };
/** Prose that is shorter than this is a stub, such as "help" or "see above". */
const SHORTEST_PROSE = 10;

/** `ORD-0042` has the shape `A-0`. */
function shapeOf(value: string): string {
  if (value.length > LONGEST_CODE) return "";
  return value
    .replace(/\d+/g, "0")
    .replace(/[A-Z]+/g, "A")
    .replace(/[a-z]+/g, "a");
}

/** One run of a shape, given the texts that it has. A key's number may grow longer, and no personal text is quoted. */
function runPattern(
  kind: string,
  texts: Pick<Field, "values" | "counts" | "pii">,
  rows: number,
  grows: boolean,
): string {
  if (!Object.hasOwn(CLASSES, kind)) return kind.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  const [[text, same]] = commonest(texts, String);
  if (kind !== "0" && !texts.pii && same >= (text.length > 3 ? 0.95 : 0.99) * rows) return text;
  const [[length, asLong]] = commonest(texts, (value) => String(value.length));
  const isPadded = texts.values.some((value) => /^0\d/.test(value));
  if (asLong < 0.98 * rows || (kind === "0" && !isPadded && (grows || Number(length) < 3))) return `${CLASSES[kind]}+`;
  return length === "1" ? CLASSES[kind] : `${CLASSES[kind]}{${length}}`;
}

function patternOf(field: Field): string | undefined {
  const [[shape, rows], second] = commonest(field, shapeOf);
  // A second shape that is common is another kind of good value.
  if (rows < 0.93 * field.present || (second?.[1] ?? 0) > Math.max(1, 0.025 * field.present)) return undefined;
  if (shape.length > MOST_RUNS || !/^[ -~]+$/.test(shape)) return undefined;
  const ids = field.values.flatMap((value, id) => (shapeOf(value) === shape ? [id] : []));
  const [runs, counts] = [ids.map((id) => field.values[id].match(RUNS) ?? []), ids.map((id) => field.counts[id])];
  const grows = field.hints("key", "serial") || (!field.hints("code") && field.values.length > 0.9 * field.present);
  const parts = [...shape].map((kind, i) =>
    runPattern(kind, { values: runs.map((run) => run[i]), counts, pii: field.pii }, rows, grows),
  );
  const pattern = parts.join("");
  // Words have no pattern, though many in a row may have the same shape.
  const isCode = shape.includes("0") ? !/ \[a-z\]\+|\[A-Z\]\[a-z\]/.test(pattern) : /^\[A-Z\]\{[23]\}$/.test(pattern);
  return isCode && ids.length >= 5 ? pattern : undefined;
}

function proposeLength(field: Field): KeyProposal[] {
  const lengths = field.ids
    .filter((id) => id >= 0)
    .map((id) => field.values[id].length)
    .sort();
  const isWordy = rowsWith(field, (value) => /^(\S+\s+){4}/.test(value)) > 0.8 * field.present;
  if (!isWordy || quantile(lengths, 0.05) < 2 * SHORTEST_PROSE) return [];
  const short = rowsWith(field, (value) => [...value.slice(0, 2 * SHORTEST_PROSE)].length < SHORTEST_PROSE);
  const evidence = `sentences, typically of ${quantile(lengths, 0.5)} characters`;
  return [{ field, key: "min_length", value: SHORTEST_PROSE, evidence, tolerance: toleranceFor(short, field) }];
}

export function proposeShape(field: Field): KeyProposal[] {
  const { type, named, present } = field;
  if (named) {
    const evidence = `${percent(named.fits, present)} are ${NAMED_FORMATS[named.format].noun}`;
    return [
      { field, key: "format", value: named.format, evidence, tolerance: toleranceFor(present - named.fits, field) },
    ];
  }
  if (type !== "string" || present < 20 || field.doubt) return [];
  const pattern = patternOf(field);
  if (pattern === undefined) return proposeLength(field);
  const matcher = new RegExp(`^${pattern}$`);
  const fits = rowsWith(field, (value) => matcher.test(value));
  const evidence = `${percent(fits, present)} have this shape`;
  return [{ field, key: "pattern", value: pattern, evidence, tolerance: toleranceFor(present - fits, field) }];
}
