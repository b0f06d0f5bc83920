import { RowgateError } from "../problem.ts";

const UNSHARED: [token: RegExp, name: string][] = [
  [/^\(\?<?[=!]/, "look-ahead or look-behind"],
  [/^\\[1-9k]/, "a back-reference"],
  [/^\(\?[^:]/, "a named group or an inline flag"],
  [/^\[:\w+:\]/, "a POSIX class"],
  [/^\\[uc]/, "a `\\u` or `\\c` escape"],
];

const TOKENS = /\\[pP]\{\w+\}|\\.|\(\?<[=!]|\(\?.|\[:\w+:\]|\{\d+(?:,\d*)?\}|./gsu;
const CLASS_ESCAPE = /^\\[dDsSwWpP]/;

function hex(character: string): string {
  return `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
}

/**
 * Checks that a pattern keeps to what JavaScript, RE2 and Java share, and spells it so that all three agree.
 * JavaScript's Unicode mode is the strictest of them: it refuses `\-`, `[\w-.]` and a lone `}`.
 */
export function portablePattern(source: string): string {
  const tokens: string[] = source.normalize().match(TOKENS) ?? [];
  let inClass = false;
  const pattern = tokens
    .map((token, i) => {
      const unshared = UNSHARED.find(([shape]) => shape.test(token));
      if (unshared && !(inClass && token.startsWith("("))) {
        const hint = "Patterns keep to the syntax that JavaScript, RE2 and Java share.";
        throw new RowgateError({ message: `a pattern cannot use ${unshared[1]}`, hint });
      }
      const besideEscape = CLASS_ESCAPE.test(tokens[i - 1] ?? "") || CLASS_ESCAPE.test(tokens[i + 1] ?? "");
      const plain = inClass ? token === "[" || (token === "-" && besideEscape) : /^[\]{}]$/.test(token);
      inClass = inClass ? token !== "]" : token === "[";
      if (plain) return hex(token);
      return /^\\[ -/:-@[-`{-~]$/.test(token) ? hex(token[1]) : token;
    })
    .join("");
  try {
    new RegExp(pattern, "u");
  } catch (cause) {
    const reason = String(cause).split(": ").at(-1)?.toLowerCase();
    throw new RowgateError({ message: `the pattern is not a regular expression: ${reason}` }, { cause });
  }
  return pattern;
}

/** SQL's `like` as a pattern: `%` is any text, `_` any character, and `\` makes the next one plain. */
export function likePattern(like: string): string {
  return like.replace(/\\(.)|(%+)|(_)|./gsu, (whole, escaped?: string, anyText?: string, anyOne?: string) => {
    if (anyText) return "[\\s\\S]*";
    if (anyOne) return "[\\s\\S]";
    return (escaped ?? whole).replace(/[\\^$.*+?()[\]{}|/]/, "\\$&");
  });
}
