import { expect, it } from "vitest";
import { parse, print, reduce } from "./decimal.ts";

it.each(["0", "-0.05", "45.00", "-91000000000000000001.000000000000000001"])("keeps every digit of %s", (text) => {
  expect(print(parse(text))).toBe(text);
});

it("drops only the zeros after the point", () => {
  expect(["100.00", "0.000", "-1.50"].map((text) => print(reduce(parse(text))))).toEqual(["100", "0", "-1.5"]);
});
