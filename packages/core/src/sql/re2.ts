// RE2 shares JavaScript's syntax, but means less by `\s` and more by `.`.

/** JavaScript's `\s`, and then all else, as the members of a class. */
export const WHITE_SPACE = String.raw`\t-\r\pZ\x{feff}`;
const OTHERS = [
  String.raw`\x00-\x08\x0e-\x1f!-\x9f\xa1-\x{167f}\x{1681}-\x{1fff}\x{200b}-\x{2027}\x{202a}-\x{202e}`,
  String.raw`\x{2030}-\x{205e}\x{2060}-\x{2fff}\x{3001}-\x{fefe}\x{ff00}-\x{10ffff}`,
].join("");

/** `pattern` is portable, and so has no bare bracket but those around a class. */
export function inRe2(pattern: string): string {
  let inClass = false;
  return pattern.replace(/\[\\s\\S\]|\\.|./gsu, (token) => {
    if (token === "[" || token === "]") inClass = token === "[";
    if (token === "." && !inClass) return String.raw`[^\n\r\x{2028}\x{2029}]`;
    if (token !== "\\s" && token !== "\\S") return token;
    const members = token === "\\s" ? WHITE_SPACE : OTHERS;
    return inClass ? members : `[${members}]`;
  });
}
