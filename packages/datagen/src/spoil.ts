// The ways in which real values go wrong. Each gives a value that could have come from the same source.

import { daysInMonth } from "@rowgate/core/values";
import type { Random } from "./random/random.ts";
import { padded } from "./spelling.ts";

type Slip = (text: string, at: number) => string;

const SLIPS: Slip[] = [
  (text, at) => text.slice(0, at) + text.slice(at + 1),
  (text, at) => text.slice(0, at + 1) + text.slice(at),
  (text, at) => text.slice(0, at - 1) + text[at] + text[at - 1] + text.slice(at + 1),
  (text) => (text === text.toLowerCase() ? text.toUpperCase() : text.toLowerCase()),
];

/** The text with a letter dropped, doubled or swapped, or in the wrong case. It is never the same, unless empty. */
export function typo(text: string, random: Random): string {
  const plain = text.length > 1 && text.length === [...text].length;
  const slipped = plain ? random.pick(SLIPS)(text, random.between(1, text.length - 1)) : text;
  return slipped === text ? text + ([...text].at(-1) ?? "") : slipped;
}

/** A typo of the value or one of the `strangers`, but never one of the `allowed`. */
export function outsider(value: string, allowed: readonly string[], strangers: readonly string[], random: Random) {
  const candidate = random.chance(0.5) ? typo(value, random) : random.pick(strangers);
  return allowed.includes(candidate) ? strangers[0] : candidate;
}

const EMAIL_SLIPS: [part: RegExp, by: string][] = [
  [/@/, "."],
  [/@/, "@@"],
  [/@/, " at "],
  [/@.*/, "@"],
  [/.*@/, "@"],
  [/\.(?=\w+$)/, " ."],
];

/** An address that no definition of a valid one accepts. */
export function brokenEmail(email: string, random: Random): string {
  return email.replace(...random.pick(EMAIL_SLIPS));
}

/** Spelled as YYYY-MM-DD, but in no calendar. */
export function impossibleDate(year: number, random: Random): string {
  const month = random.pick([2, 2, 2, 4, 6, 9, 11, 13]);
  const day = month > 12 ? random.between(13, 28) : daysInMonth(year, month) + 1;
  return `${year}-${padded(month)}-${day}`;
}
