import { isIPv4, isIPv6 } from "node:net";
import fc from "fast-check";
import { expect, it } from "vitest";
import { portablePattern } from "../expression/pattern.ts";
import { FORMAT_NAMES, NAMED_FORMATS } from "./formats.ts";

function matcher(name) {
  const pattern = new RegExp(`^(?:${NAMED_FORMATS[name].pattern})$`, "u");
  return (text) => pattern.test(text);
}

it.each([
  [
    "email",
    ["a@example.org", "o'neil+tag@mail.example.co.uk", "josé@bücher.example", "a@xn--bcher-kva.example"],
    [
      "a",
      "a@example",
      "a@@example.org",
      "a b@example.org",
      "a..b@example.org",
      ".a@example.org",
      "a@-x.org",
      "a@x.org.",
    ],
  ],
  [
    "url",
    ["https://example.org", "http://me:pw@localhost:8080/a/é?b=c#d", "s3://bucket/key", "http://[::1]/"],
    ["example.org", "https://", "http:/example.org", "http://exa mple.org", "http://example.org/a b", "http://a:b"],
  ],
  [
    "uuid",
    ["123e4567-E89B-12d3-a456-426614174000"],
    ["123e4567e89b12d3a456426614174000", "123e4567-e89b-12d3-a456-42661417400g"],
  ],
  ["hostname", ["localhost", "a-b.example.org"], ["-a.org", "a..org", "a_b.org", "a.org/"]],
  ["phone", ["+14155550123"], ["4155550123", "+1 415 555 0123", "+0123456789"]],
])("knows %s", (name, good, bad) => {
  expect([...good, ...bad].filter(matcher(name))).toEqual(good);
});

it.each([
  ["ipv4", isIPv4, ".", ["0", "9", "10", "199", "249", "255", "256", "01", ""]],
  ["ipv6", isIPv6, ":", ["0", "a", "1f", "FFFF", "db8", "1", "2", "3", "", "", "1.2.3.4", "12345"]],
])("agrees with Node on %s", (name, isValid, separator, parts) => {
  const addresses = fc.array(fc.constantFrom(...parts), { maxLength: 10 }).map((some) => some.join(separator));
  const texts = fc.sample(addresses, { seed: 11, numRuns: 30_000, unbiased: true });
  expect(texts.filter(isValid).length).toBeGreaterThan(500);
  expect(texts.filter(matcher(name))).toEqual(texts.filter(isValid));
});

it.each(FORMAT_NAMES)("keeps %s to the portable syntax", (name) => {
  expect(() => portablePattern(NAMED_FORMATS[name].pattern)).not.toThrow();
});

// In quadratic time, any one of these would take minutes.
it.each(FORMAT_NAMES)("gives up on long text that is nearly %s", (name) => {
  const texts = ["", "a@", "http://"].flatMap((start) =>
    ["a", "a.", "a-", "-", "1:", "a@"].map((piece) => `${start}${piece.repeat(300_000)} `),
  );
  expect(texts.filter(matcher(name)).length).toBe(0);
});
