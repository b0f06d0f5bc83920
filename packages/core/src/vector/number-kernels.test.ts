import Decimal from "decimal.js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate } from "./evaluator.fixture.ts";

const Exact = Decimal.clone({ precision: 200, rounding: Decimal.ROUND_HALF_UP, modulo: Decimal.ROUND_DOWN });
const placesOf = (text) => text.split(".")[1]?.length ?? 0;
const written = (value, places) => value.toDecimalPlaces(places).toFixed(places);
const wider = (a, b) => Math.max(placesOf(a), placesOf(b));

const ORACLES = {
  "a + b": (a, b) => written(Exact.add(a, b), wider(a, b)),
  "a - b": (a, b) => written(Exact.sub(a, b), wider(a, b)),
  "a * b": (a, b) => written(Exact.mul(a, b), placesOf(a) + placesOf(b)),
  "a / b": (a, b) => (Exact(b).isZero() ? "error" : written(Exact.div(a, b), 18)),
  "a % b": (a, b) => (Exact(b).isZero() ? "error" : written(Exact.mod(a, b), wider(a, b))),
  "abs(a)": (a) => written(Exact.abs(a), placesOf(a)),
  "floor(a)": (a) => written(Exact.floor(a), 0),
  "ceil(a)": (a) => written(Exact.ceil(a), 0),
  "round(a)": (a) => written(Exact(a), 0),
  "round(a, 2)": (a) => written(Exact(a), 2),
  "round(a, 17)": (a) => written(Exact(a), 17),
  "round(a, -2)": (a) => written(Exact(a).toNearest(100), 0),
  "round(a * b - a, 3)": (a, b) => written(Exact.mul(a, b).sub(a), 3),
  "a < b": (a, b) => String(Exact(a).lt(b)),
  "a >= b": (a, b) => String(Exact(a).gte(b)),
  "a = b": (a, b) => String(Exact(a).eq(b)),
  "a + b - b = a": () => "true",
};

const near = (centre) => fc.bigInt(centre - 9n, centre + 9n);
const SIZES = {
  "small values": [fc.bigInt(0n, 1000n), 4],
  "values about where doubles stop being exact": [
    fc.oneof(...[2n ** 53n, 2n ** 52n, 2n ** 53n / 10n, 94_906_266n, 10n ** 15n, 9n].map(near)),
    3,
  ],
  "values of up to 38 digits": [fc.integer({ min: 1, max: 38 }).chain((n) => fc.bigInt(0n, 10n ** BigInt(n) - 1n)), 38],
  "38-digit values that are nearly equal": [near(10n ** 38n - 10n), 1],
};

describe.each(Object.entries(SIZES))("on %s", (_, [units, mostPlaces]) => {
  const number = fc
    .tuple(fc.constantFrom("", "-"), units, fc.nat(mostPlaces))
    .map(([sign, digits, places]) => written(Exact(`${sign}${digits}e-${places}`), places));
  const pairs = fc.sample(fc.tuple(number, number), { seed: 20260131, numRuns: 1500, unbiased: true });
  const table = { a: ["decimal", ...pairs.map(([a]) => a)], b: ["decimal", ...pairs.map(([, b]) => b)] };

  it.each(Object.entries(ORACLES))("%s agrees with decimal.js", (source, oracle) => {
    const results = evaluate(source, table).map((result, row) => `${pairs[row]}: ${result}`);
    expect(results).toEqual(pairs.map(([a, b]) => `${[a, b]}: ${oracle(a, b)}`));
  });
});
