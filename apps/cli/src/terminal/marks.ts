import type { Colours } from "./colours.ts";
import { printable } from "./printable.ts";

/** Each has its own symbol, so that nothing is told by colour alone. */
export const MARKS = {
  block: { symbol: "✖", colour: "red" },
  quarantine: { symbol: "●", colour: "yellow" },
  warn: { symbol: "▲", colour: "cyan" },
  pass: { symbol: "✔", colour: "green" },
} as const;

type Mark = (typeof MARKS)[keyof typeof MARKS];

export const RUN_MARKS = {
  passed: MARKS.pass,
  warned: MARKS.warn,
  quarantined: MARKS.quarantine,
  blocked: MARKS.block,
  failed: MARKS.block,
};

export function passOrFail(isGood: boolean): Mark {
  return isGood ? MARKS.pass : MARKS.block;
}

export function symbolOf({ symbol, colour }: Mark, colours: Colours): string {
  return colours[colour](symbol);
}

/** The first line of a result. */
export function headline({ symbol, colour }: Mark, text: string, colours: Colours): string {
  return colours.bold(colours[colour](`${symbol} ${printable(text)}`));
}
