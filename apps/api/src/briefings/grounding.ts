// Holds a model's text against the facts that it was given.

import { code } from "@rowgate/core";
import type { Facts } from "./facts.ts";
import { bulletsIn } from "./prompt.ts";
import type { Bullets } from "./schema.ts";

/** `fault` follows the words "The model". It never repeats the model's text, which is not to be trusted. */
export type Written = { bullets: Bullets } | { fault: string };

/** Between backticks or quotes, or else spelt as no English word is: `a_b`, `a.b` or `aB`. */
const NAME =
  /`([^`]*)`|["“]([^"”]*)["”]|(?<!\w)['‘]([^'’]*)['’](?!\w)|\b(?!e\.g\.|i\.e\.)([A-Za-z]\w*(?:[_.]\w+)+|[a-z]+[A-Z]\w*)/g;
const CALLED_A_NAME = /\b(?:the|its|in|of|on|for) (\p{L}+) (?:column|field|rule|check)s?\b/giu;
const NOT_A_NAME =
  /^(the|an?|its|th(is|at|ese|ose)|each|every|any|all|no|both|other|same|new|old|extra|next|\w+(ed|ing))$/i;

const NUMBER = /(?:(?<![\p{N}%])[-−])?\.?\p{N}(?:[.,]?\p{N})*(?: ?%| per ?cent\b|[\p{L}×]+)?/gu;
const NUMBER_IN_WORDS =
  /\b(zero|one(?= (row|record|column|rule|check|per|in|of|out)s?\b)|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|(dozen|hundred|thousand|[mb]illion|third|quarter)s?(?!-)|half|halved|(doub|trip)led|\w{3,}fold)\b/i;

const SAYS_BLOCKED = /(?<!\b(?:nothing|none|no \w+) )\b(?:was|is|were|are|been|got) blocked\b/i;
const SAYS_PUBLISHED = /(?<!\b(?:nothing|none|no \w+) )\b(?:was|is|were|are|been|got) (?:\w+ly )?published\b/i;

/** The reply's bullets with their real names, unless it says anything that the facts do not. */
export function ground(reply: string, facts: Facts, names: ReadonlyMap<string, string>): Written {
  const bullets = bulletsIn(reply);
  if (!bullets) return { fault: "did not answer with the three bullets" };
  const text = Object.values(bullets).join("\n");
  const words = text.replace(NAME, "…");

  const vocabulary = new Set(JSON.stringify(facts).match(/(?<=")[^"]+(?=")/g));
  const isKnown = (name: string) => names.has(name) || vocabulary.has(name);
  const called = [...words.matchAll(CALLED_A_NAME)].map(([, word]) => word).filter((word) => !NOT_A_NAME.test(word));
  if (![...[...text.matchAll(NAME)].map(nameIn), ...called].every(isKnown) || words.includes("`"))
    return { fault: "named a column or rule that the report does not" };

  const numbers = numbersOf(facts);
  if (NUMBER_IN_WORDS.test(words) || !(words.match(NUMBER) ?? []).every((number) => numbers.has(plain(number))))
    return { fault: "gave a number that the report does not" };

  const [verdict, opposite] = facts.status === "blocked" ? [/blocked/i, SAYS_PUBLISHED] : [/published/i, SAYS_BLOCKED];
  const denied = new RegExp(`(\\bnot|n['’]t|\\bnever|\\bnothing was) (been )?${verdict.source}`, "i");
  if (!verdict.test(bullets.happened) || denied.test(bullets.happened) || opposite.test(words))
    return { fault: "did not keep to the verdict" };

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

/** A count never vouches for a percentage, nor a percentage for a count. */
function numbersOf(facts: Facts): Set<string> {
  const pairs = JSON.stringify(facts).matchAll(/(percent)?":([\d.]+)/g);
  return new Set(Array.from(pairs, ([, percent, number]) => (percent ? `${number}%` : number)));
}

function plain(number: string): string {
  return number
    .replace(/,(?=\d{3}(?!\d))/g, "")
    .replace(/ ?%| per ?cent/, "%")
    .replace(/\.0(?=%)/, "");
}
