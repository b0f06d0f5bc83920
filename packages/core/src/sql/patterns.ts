// RE2 and Java share JavaScript's syntax, but mean less by `\s` and something else by `.`.

/** JavaScript's `\s`, and then all else, as the members of a class. */
export const WHITE_SPACE = String.raw`\t-\r\pZ\x{feff}`;
const OTHERS = [
  String.raw`\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}`,
  String.raw`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`,
].join("");

/** Splits text so that each word's first letter starts a piece. */
export const WORDS_AND_GAPS = String.raw`[\pL\pM\pN]+(?:['’][\pL\pM\pN]+)*|[^\pL\pM\pN]+`;

/** `pattern` is portable, and so has no bare bracket but those around a class. */
function respell(pattern: string, other: (token: string, inClass: boolean) => string): string {
  let inClass = false;
  return pattern.replace(/\[\\s\\S\]|\\.|./gsu, (token) => {
    if (token === "[" || token === "]") inClass = token === "[";
    if (token === "." && !inClass) return String.raw`[^\n\r\x{2028}\x{2029}]`;
    if (token !== "\\s" && token !== "\\S") return other(token, inClass);
    const members = token === "\\s" ? WHITE_SPACE : OTHERS;
    return inClass ? members : `[${members}]`;
  });
}

export function inRe2(pattern: string): string {
  return respell(pattern, (token) => token);
}

const [NO_EDGE, EDGE] = ["(?<=\\w)(?=\\w)|(?<!\\w)(?!\\w)", "(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w)"];

/** To Java `&&` intersects classes, `\v` is any line end, `$` may stand before one, and `\b` knows other letters. */
const IN_JAVA = {
  anywhere: new Map(Object.entries({ "&": "\\x26", "\\v": "\\x0b", "\\0": "\\x00" })),
  inClass: new Map(Object.entries({ "\\b": "\\x08" })),
  outside: new Map(Object.entries({ $: "\\z", "\\b": `(?:${EDGE})`, "\\B": `(?:${NO_EDGE})` })),
};

export function inJava(pattern: string): string {
  return respell(
    pattern,
    (token, inClass) => IN_JAVA.anywhere.get(token) ?? IN_JAVA[inClass ? "inClass" : "outside"].get(token) ?? token,
  );
}
