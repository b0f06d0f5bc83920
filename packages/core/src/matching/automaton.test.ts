import fc from "fast-check";
import { expect, it } from "vitest";
import { likePattern, portablePattern } from "../expression/pattern.ts";
import { NAMED_FORMATS } from "../rules/formats.ts";
import { statesFor, TextStore, Texts, TRUE } from "../vector/vectors.ts";
import { Automaton } from "./automaton.ts";

/** The text stands between others, as it does in a chunk. */
function matches(automaton, text) {
  const [texts, out] = [new Texts(new TextStore(), 3), statesFor(3)];
  for (const [row, cell] of ["#", text, "#"].entries()) texts.set(row, cell);
  automaton.match(out, texts, 3);
  return out[1] === TRUE;
}

const { pattern } = fc.letrec((tie) => ({
  pattern: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom("a", "b", "é", "😀", " ", ".", "[^a]", "\\w", "\\p{L}", "^", "$", "\\b", "\\B", ""),
    fc.tuple(tie("pattern"), fc.constantFrom("", "|"), tie("pattern")).map((parts) => parts.join("")),
    fc
      .tuple(tie("pattern"), fc.constantFrom("*", "+", "?", "*?", "{2}", "{0,2}", "{2,}"))
      .map(([a, b]) => `(${a})${b}`),
  ),
}));
const text = fc.string({ unit: fc.constantFrom("a", "b", "é", "中", "😀", " ", "\n"), maxLength: 4 });

it("agrees with JavaScript's own engine", () => {
  fc.assert(
    fc.property(pattern, fc.array(text, { minLength: 30, maxLength: 30 }), (source, texts) => {
      const [automaton, native] = [new Automaton(source), new RegExp(`^(?:${source})$`, "u")];
      expect(texts.filter((each) => matches(automaton, each))).toEqual(texts.filter((each) => native.test(each)));
    }),
    { seed: 7, numRuns: 1500 },
  );
});

it.each([
  ["([A-Za-z]{1,30} ?)+", `${"Wolfeschlegelsteinhausen ".repeat(9)}😀`, false],
  [likePattern("%a%b%a%c"), `😀${"ab".repeat(20_000)}`, false],
  [NAMED_FORMATS.email.pattern, `${"a.".repeat(6e6)}a@b.co`, true],
])("comes to an end on a value that backtracking would not, case %#", (source, value, expected) => {
  expect(matches(new Automaton(source), value)).toBe(expected);
});

it("stays right when a pattern has more states than it keeps", () => {
  const automaton = new Automaton("[01]*1[01]{12}");
  const bits = Array.from({ length: 3000 }, (_, i) => (i * 7919).toString(2)).join("");
  expect([`1${"0".repeat(12)}`, "0".repeat(13)].map((end) => matches(automaton, bits + end))).toEqual([true, false]);
});

it("is not made for a pattern past the limit", () => {
  expect(() => portablePattern("((a{100}){100}){100}")).toThrow("more than 20,000 parts");
});
