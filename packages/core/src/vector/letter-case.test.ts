import fc from "fast-check";
import { expect, it } from "vitest";
import { recase } from "./letter-case.ts";
import { TextStore, Texts } from "./vectors.ts";

function recased(text, letterCase) {
  const texts = new Texts(new TextStore(), 1);
  texts.set(0, text);
  texts.store.appendText("zZé");
  recase(texts, letterCase, 1);
  return texts.get(0);
}

it.each(["lower", "upper", "title"])("gives ASCII the same %s case as any other text", (letterCase) => {
  fc.assert(
    fc.property(fc.string({ unit: "binary-ascii", maxLength: 20 }), (text) => {
      expect(`${recased(text, letterCase)} ☃`).toBe(recased(`${text} ☃`, letterCase));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

it("starts each word of a title with a capital", () => {
  expect(recased("it's 2nd-hand ÉCLAIRS", "title")).toBe("It's 2nd-Hand Éclairs");
});
