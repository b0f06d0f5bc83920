import fc from "fast-check";
import { expect, it } from "vitest";
import { iso } from "./time.ts";

it("writes a time as ISO 8601 does, with milliseconds only if it has some", () => {
  expect(iso(Date.UTC(2026, 0, 5, 3, 4, 59))).toBe("2026-01-05T03:04:59Z");
  const times = fc.integer({ min: -7e13, max: 3e14 }).filter((at) => at % 1000 !== 0);
  const agrees = (at) => iso(at) === new Date(at).toISOString();
  fc.assert(fc.property(times, agrees), { seed: 1, numRuns: 2000 });
});
