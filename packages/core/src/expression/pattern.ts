import { LIMITS } from "../limits.ts";
import { Program } from "../matching/program.ts";
import { RowgateError } from "../problem.ts";

const UNSHARED: [token: RegExp, name: string][] = [
  [/^\(\?<?[=!]/, "look-ahead or look-behind"],
  [/^\\[1-9k]/, "a back-reference"],
  [/^\(\?[^:]/, "a named group or an inline flag"],
  [/^\[:\w+:\]/, "a POSIX class"],
  [/^\{,/, "`{,n}` for `{0,n}`"],
  [/^\\[uc]/, "a `\\u` or `\\c` escape"],
];

const TOKENS = /\\[pP]\{\w+\}|\\.|\(\?<[=!]|\(\?.|\[:\w+:\]|\{\d+(?:,\d*)?\}|\{,\d+\}|./gsu;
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
  /** The position of the first member of the class that is open, if one is. */
  let classStart: number | undefined;
  let depth = 0;
  const pattern = tokens
    .map((token, i) => {
      const inClass = classStart !== undefined;
      const unshared = UNSHARED.find(([shape]) => shape.test(token));
      if (unshared && !(inClass && /^[({]/.test(token))) {
        const hint = "Patterns keep to the syntax that JavaScript, RE2 and Java share.";
        throw new RowgateError({ message: `a pattern cannot use ${unshared[1]}`, hint });
      }
      if (!inClass) depth += token.startsWith("(") ? 1 : token === ")" ? -1 : 0;
      if (depth > LIMITS.patternDepth) {
        throw new RowgateError({ message: `the pattern is nested more than ${LIMITS.patternDepth} groups deep` });
      }
      const besideEscape = CLASS_ESCAPE.test(tokens[i - 1] ?? "") || CLASS_ESCAPE.test(tokens[i + 1] ?? "");
      // Only JavaScript has an empty class: to the others, the `]` of `[]a]` is a member.
      const closes = token === "]" && inClass && i !== classStart;
      const plain = inClass
        ? !closes && (/^[[\]]$/.test(token) || (token === "-" && besideEscape))
        : /^[\]{}]$/.test(token);
      if (closes) classStart = undefined;
      else if (!inClass && token === "[") classStart = tokens[i + 1] === "^" ? i + 2 : i + 1;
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
  // This refuses one that is too large.
  new Program(pattern);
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
