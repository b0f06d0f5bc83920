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

export function numberUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^\d*\.?\d+$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a number from 0 to ${most}, such as 0.9.`);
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

/** `500MB` or `2GiB`, in bytes. */
export function byteSize(text: string): number {
  const [, amount, prefix = "", binary] = /^(\d+(?:\.\d+)?) ?(?:([kmgt])(i)?)?b?$/i.exec(text) ?? [];
  const bytes = Math.floor(
    Number(amount) * (binary ? 1024 : 1000) ** ["", "k", "m", "g", "t"].indexOf(prefix.toLowerCase()),
  );
  if (bytes >= 1) return bytes;
  throw new InvalidArgumentError("Give a size such as 500MB or 2GiB.");
}

export function httpUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError("Give a URL that starts with https:// or http://.");
}

/** `90d` or `12h`, in milliseconds. */
export function period(text: string): number {
  const [, amount, unit] = /^(\d{1,5}) ?([hdwy])$/.exec(text) ?? [];
  const hours = { h: 1, d: 24, w: 7 * 24, y: 365 * 24 }[unit];
  if (hours && Number(amount) > 0) return Number(amount) * hours * 3_600_000;
  throw new InvalidArgumentError("Give hours, days, weeks or years, such as 12h, 90d, 8w or 2y.");
}
