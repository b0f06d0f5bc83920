// Parsers for the values of flags that several commands take.

import { InvalidArgumentError } from "@commander-js/extra-typings";

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = Number(text);
    if (/^\d+$/.test(text) && number >= least && number <= most) return number;
    const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** An unset shell variable arrives as empty text, which as a path would mean the current folder. */
export function nonEmpty(text: string): string {
  if (text === "") throw new InvalidArgumentError("It is empty.");
  return text;
}

/** Gathers each `NAME=SOURCE` of a repeated flag. */
export function namedSources(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, source] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name || !source) throw new InvalidArgumentError("Write it as NAME=SOURCE, such as customers=customers.csv.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`\`${name}\` was given already.`);
  return { ...earlier, [name]: source };
}

/** A tab is hard to type in a shell, so it has two other spellings. */
export function delimiter(text: string): string {
  return /^(tab|\\t)$/i.test(text) ? "\t" : text;
}
