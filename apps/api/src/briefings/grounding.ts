// Holds a model's text against the facts that it was given. When in doubt it drops the text, which costs little.

import { code } from "@rowgate/core";
import type { Facts } from "./facts.ts";
import { bulletsIn } from "./prompt.ts";
import type { Bullets } from "./schema.ts";

/** `fault` follows the words "The model". It never repeats the model's text, which is not to be trusted. */
export type Written = { bullets: Bullets } | { fault: string };

/** Between backticks or quotes, or else spelt as no English word is: `a_b`, `a.b` or `aB`. */
const NAME =
  /`([^`]*)`|["“]([^"”]*)["”]|(?<!\w)['‘]([^'’]*)['’](?!\w)|\b(?!e\.g\.|i\.e\.)([A-Za-z]\w*(?:[_.]\w+)+|[a-z]+[A-Z]\w*)/g;

/** "The email column" and "column email is", but not "the new column" or "the column names". */
const CALLED_A_NAME =
  /\b(?:the|its|in|of|on|for) (\p{L}+) (?:column|field|rule|check)s?\b|\b(?:column|field) (\p{L}+)(?=[.,;:]| (?:is|was|has)\b)/giu;
const NOT_A_NAME =
  /^(the|an?|its|th(is|at|ese|ose)|each|every|any|all|no|both|other|same|new|old|extra|next|again|(name|header|type|value)s?|\w+(ed|ing))$/i;

const NUMBER = /(?:(?<![\p{N}%])[-−])?\.?\p{N}(?:[.,]?\p{N})*(?: ?%| per ?cent\b|[\p{L}×]+)?/gu;
const NUMBER_IN_WORDS =
  /\b(zero|one(?= (row|record|column|rule|check|per|in|out)s?\b)|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|(dozen|hundred|thousand|[mb]illion|third|quarter)s?(?!-)|half|halved|(doub|trip)led|\w{3,}fold)\b/i;

const DENIAL =
  /(?:\bnot|n['’]t|\bnever|\b(?:nothing|none|no \w+) (?:was|is|were|are|has|have))(?: been| be)? (?:published|blocked)\b/gi;

/** The reply's bullets with their real names, unless it says what the facts do not. */
export function ground(reply: string, facts: Facts, names: ReadonlyMap<string, string>): Written {
  const bullets = bulletsIn(reply);
  if (!bullets) return { fault: "did not answer with the three bullets" };
  const text = Object.values(bullets).join("\n");
  if (!knowsNames(text, facts)) return { fault: "named a column or rule that the report does not" };
  if (!knowsNumbers(text, facts)) return { fault: "gave a number that the report does not" };
  if (!keepsToVerdict(bullets.happened, text, facts)) return { fault: "did not keep to the verdict" };

  const restore = (bullet: string) =>
    bullet.replace(NAME, (...match) => {
      const real = names.get(nameIn(match));
      return real === undefined ? match[0] : code(real);
    });
  const { happened, changed, to_do } = bullets;
  return { bullets: { happened: restore(happened), changed: restore(changed), to_do: restore(to_do) } };
}

function nameIn([, ...groups]: readonly string[]): string {
  return groups[0] ?? groups[1] ?? groups[2] ?? groups[3];
}

function withoutNames(text: string): string {
  return text.replace(NAME, "…");
}

function knowsNames(text: string, facts: Facts): boolean {
  const known = new Set(Array.from(JSON.stringify(facts).matchAll(/"([^"]*)"/g), nameIn));
  const words = withoutNames(text);
  const called = Array.from(words.matchAll(CALLED_A_NAME), nameIn).filter((word) => !NOT_A_NAME.test(word));
  return (
    !words.includes("`") && [...Array.from(text.matchAll(NAME), nameIn), ...called].every((name) => known.has(name))
  );
}

/** A count never vouches for a percentage, nor a percentage for a count. */
function knowsNumbers(text: string, facts: Facts): boolean {
  const pairs = JSON.stringify(facts).matchAll(/(percent)?":([\d.]+)/g);
  const known = new Set(Array.from(pairs, ([, percent, number]) => (percent ? `${number}%` : number)));
  const words = withoutNames(text);
  return !NUMBER_IN_WORDS.test(words) && (words.match(NUMBER) ?? []).every((number) => known.has(plain(number)));
}

function plain(number: string): string {
  return number
    .replace(/,(?=\d{3}(?!\d))/g, "")
    .replace(/ ?%| per ?cent/, "%")
    .replace(/\.0(?=%)/, "");
}

/** The first bullet states the verdict, and none states the opposite. */
function keepsToVerdict(happened: string, text: string, { status }: Facts): boolean {
  const [verdict, opposite] = status === "blocked" ? ["blocked", "published"] : ["published", "blocked"];
  const [first, all] = [happened, text].map((part) => withoutNames(part).replace(DENIAL, "").toLowerCase());
  return first.includes(verdict) && !new RegExp(`\\b(was|is|were|are|been|got) (\\w+ly )?${opposite}`).test(all);
}
