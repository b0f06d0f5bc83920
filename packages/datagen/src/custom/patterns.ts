import RandExp from "randexp";
import type { Random } from "../random/random.ts";
import { regExpOf } from "./interpret.ts";

/** Letters and digits look most like data, so other characters are used only where a pattern needs them. */
const ALPHABETS: [first: string, last: string][][] = [
  [
    ["0", "9"],
    ["A", "Z"],
    ["a", "z"],
  ],
  [[" ", "~"]],
  [
    [" ", "~"],
    ["\u00a1", "\ud7ff"],
  ],
];

/** RandExp knows no Unicode classes, so each becomes a few of its members. */
function withoutUnicodeClasses(pattern: string): string {
  let inClass = false;
  return pattern.replace(/\\[pP]\{\w+\}|\\.|[[\]]/gs, (token) => {
    if (token.length === 1) inClass = token === "[";
    if (token.length <= 2) return token;
    const member = new RegExp(token, "u");
    const points = Array.from({ length: 0x500 }, (_, i) => 0x20 + i);
    const found = points.filter((point) => member.test(String.fromCharCode(point))).slice(0, 52);
    const members = found.map((point) => `\\u${point.toString(16).padStart(4, "0")}`).join("");
    return inClass ? members : `[${members}]`;
  });
}

/** Makes texts that match patterns. */
export class Patterns {
  private readonly known = new Map<string, RandExp[]>();

  constructor(private readonly random: Random) {}

  example(node: { pattern: string }): string | undefined {
    const makers = this.known.get(node.pattern) ?? this.makersOf(node.pattern);
    this.known.set(node.pattern, makers);
    for (const maker of makers) {
      const text = maker.gen();
      if (regExpOf(node).test(text)) return text;
    }
    return undefined;
  }

  private makersOf(pattern: string): RandExp[] {
    const source = withoutUnicodeClasses(pattern);
    return ALPHABETS.map((alphabet) => {
      const maker = new RandExp(source);
      maker.max = 8;
      maker.randInt = (least, most) => this.random.between(least, most);
      maker.defaultRange.subtract(0, 0xffff);
      for (const [first, last] of alphabet) maker.defaultRange.add(first.charCodeAt(0), last.charCodeAt(0));
      return maker;
    });
  }
}
