// Closed sets: a few values that are common, far apart from any that are rare.

import { distance } from "fastest-levenshtein";
import { sum } from "../values/sum.ts";
import { counted, listed, quote } from "../wording.ts";
import type { Field } from "./field.ts";
import { type KeyProposal, toleranceFor } from "./proposal.ts";
import { commonest, percent } from "./tally.ts";

const MOST_VALUES = 25;
const LONGEST_VALUE = 60;
/** How many times commoner the rarest member is than the commonest outsider. */
const GAP = 6;
const CHASM = 40;
const OUTSIDERS = { each: 0.01, stranger: 0.006, all: 0.06 };
/** A set's own name for its rare cases. */
const CATCH_ALL = /^(others?|misc(ellaneous)?|mixed|multiple\b.*|non-?binary|prefer not\b.*)$/i;
/** What turns a word into its opposite, or a grade into the next. */
const TELLING_PARTS = /^(un|in|im|ir|il|non|not|no|dis|de|re|pre|out|fe)[ _-]?|[ _-][ivx]+$/g;

/** Whether `rare` is `common` with a slip. Values that differ in a digit, as `A1` and `A2` do, are two values. */
export function isSlipOf(rare: string, common: string): boolean {
  const [a, b] = [rare, common].map((value) => value.slice(0, 200).toLowerCase());
  if (a !== b && a.replace(/\d/g, "0") === b.replace(/\d/g, "0")) return false;
  if (areRelated(a, b)) return false;
  return distance(a, b) <= Math.max(1, Math.round(Math.max(a.length, b.length) / 3));
}

/** As `paid` and `unpaid`, or `tier i` and `tier ii`. */
function areRelated(a: string, b: string): boolean {
  const stemsOf = (word: string) => [word, word.replace(TELLING_PARTS, "")];
  return a !== b && stemsOf(a).some((stem) => stem.length > 2 && stemsOf(b).includes(stem));
}

/** The positions of the members, or none if the values have no clear end. */
function membersIn(values: string[], counts: number[], present: number): number[] {
  const first = (size: number) => Array.from({ length: size }, (_, id) => id);
  const slipsFrom = (id: number, members: number[]) => members.filter((member) => isSlipOf(values[id], values[member]));
  // Dirt mostly comes in many forms, so a set has none if its rarest value is well attested, and no chasm is above it.
  const isBelowChasm = (count: number, id: number) =>
    count < OUTSIDERS.stranger * present && counts[id - 1] >= CHASM * count;
  const isAttested =
    counts[counts.length - 1] >= Math.max(present <= 100 ? 2 : 3, present / 1000) && present >= 8 * values.length;
  if (isAttested && values.length <= MOST_VALUES && !counts.some(isBelowChasm)) {
    const isSlip = (id: number) =>
      slipsFrom(id, first(id)).some((member) => counts[member] >= GAP * counts[id] && values[member].length > 3);
    if (!values.some((_, id) => isSlip(id))) return values.length > 1 ? first(values.length) : [];
  }

  let best = { size: 0, gap: GAP / 2 };
  for (let size = 1, rest = present - counts[0]; size <= MOST_VALUES && size < values.length; rest -= counts[size++]) {
    const gap = counts[size - 1] / counts[size];
    const isRare = counts[size] <= Math.max(1, OUTSIDERS.each * present) && rest <= OUTSIDERS.all * present;
    if (isRare && gap >= best.gap) best = { size, gap };
  }
  const common = first(best.size);
  const others = first(Math.min(values.length, best.size + 50)).slice(best.size);
  const strangers = others.filter((id) => slipsFrom(id, common).length === 0);
  const attested = strangers.filter((id) => counts[id] >= Math.max(5, OUTSIDERS.stranger * present));
  // Outsiders that resemble no member may be the long tail of a real set, as small countries are.
  const hasSlips = strangers.length <= (values[0].length > 2 && best.gap >= GAP ? (2 / 3) * others.length : 0);
  const isPlain = best.size > 1 && others.length <= 5 && best.gap >= (counts[best.size] === 1 ? 2 : 4) * GAP;
  return best.size > 0 && attested.length <= 1 && (hasSlips || isPlain) ? [...common, ...attested] : [];
}

export function proposeValues(field: Field, foldsCase: boolean): KeyProposal[] {
  const { type, pii, named, hints, present } = field;
  if (type !== "string" || pii || named || field.doubt || hints("open", "key", "serial") || present < 20) return [];
  const usual = new Map(foldsCase ? field.values.toReversed().map((value) => [value.toLowerCase(), value]) : []);
  const merged = foldsCase ? commonest(field, (value) => usual.get(value.toLowerCase()) ?? value) : undefined;
  const values = merged?.map(([value]) => value) ?? field.values;
  const counts = merged?.map(([, rows]) => rows) ?? field.counts;
  const found = membersIn(values, counts, present);
  const ids =
    found.length > 0 ? [...values.keys()].filter((id) => found.includes(id) || CATCH_ALL.test(values[id])) : [];
  const members = ids.map((id) => values[id]);
  if (ids.length === 0 || members.some((value) => value.length > LONGEST_VALUE)) return [];
  const outside = present - sum(ids.map((id) => counts[id]));
  const outsiders = values.filter((_, id) => !ids.includes(id));
  const evidence =
    outside === 0
      ? `no others, and the rarest is in ${counted(counts[counts.length - 1], "row")}`
      : `these are ${percent(present - outside, present)}, leaving out ${listed(outsiders.map(quote), "and", 4)}`;
  return [{ field, key: "values", value: members, evidence, tolerance: toleranceFor(outside, field) }];
}
