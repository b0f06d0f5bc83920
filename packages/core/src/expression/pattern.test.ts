import { expect, it } from "vitest";
import { portablePattern } from "./pattern.ts";

it.each([
  [String.raw`ORD\-\d{2,3}`, "ORD-123", "ORD-1"],
  [String.raw`[\w-.]+\@x`, "a-b.c@x", "a,b@x"],
  ["{a}]", "{a}]", "a"],
  ["[]a]+", "]a", "b"],
  ["[^]a]", "b", "]"],
  ["[[(?=]+", "[(?=", "a"],
  [String.raw`\p{Lu}\p{Ll}+`, "Éa", "éa"],
  ["(?:cafe\u0301)", "caf\u00e9", "cafe"],
])("reads %s as other engines do", (source, good, bad) => {
  const pattern = new RegExp(`^(?:${portablePattern(source)})$`, "u");
  expect([pattern.test(good), pattern.test(bad)]).toEqual([true, false]);
});

it.each([
  ["(?=a)b", "look-ahead"],
  ["(?<!a)b", "look-behind"],
  [String.raw`(a)\1`, "back-reference"],
  ["(?i)a", "inline flag"],
  ["[[:alpha:]]", "POSIX"],
  ["a{,3}", "`{0,n}`"],
  ["a)|(b", "not a regular expression"],
  ["[a", "not a regular expression"],
])("refuses %s", (source, says) => {
  expect(() => portablePattern(source)).toThrow(says);
});
