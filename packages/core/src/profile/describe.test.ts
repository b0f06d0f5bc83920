import { expect, it } from "vitest";
import { check, lines } from "../engine/gate.fixture.ts";

const columnOf = (count, make) => `v\n${Array.from({ length: count }, (_, i) => make(i)).join("\n")}\n`;

it("describes a small column exactly", async () => {
  const run = await check(
    { id: {}, v: { type: "decimal" } },
    lines("id,v", "a,1.50", "b,1.5", "c,", "d,x", "e,6", "f,-0"),
  );
  expect(run.column("v")).toEqual({
    ...{ name: "v", type: "decimal", origin: "contract", nulls: 1, null_rate: 1 / 6, invalid: 1, distinct: 3 },
    ...{ min: 0, max: 6, sum: 9, mean: 2.25, stddev: expect.closeTo(Math.sqrt(6.75)) },
    quantiles: { p05: 0.225, p25: 1.125, p50: 1.5, p75: 2.625, p95: 5.325 },
    top: [
      { value: "1.50", count: 2 },
      { value: "0", count: 1 },
      { value: "6", count: 1 },
    ],
  });
});

it("keeps every digit of extremes and sums", async () => {
  const run = await check(
    { v: { type: "decimal" } },
    lines("v", "91000000000000000002", "91000000000000000001", "91000000000000000003.01"),
  );
  expect(run.column("v")).toMatchObject({
    min: "91000000000000000001",
    max: "91000000000000000003.01",
    sum: "273000000000000000006.01",
    distinct: 3,
  });
});

it("estimates the distinct values and quantiles of a large column, across segments", async () => {
  const run = await check(
    { v: { type: "integer" } },
    columnOf(100_000, (i) => i),
    { sizes: { chunkBytes: 4096, segmentBytes: 65_536 } },
  );
  const { distinct, quantiles, sum, stddev, top } = run.column("v");
  expect([sum, top]).toEqual([4_999_950_000, undefined]);
  expect(stddev).toBeCloseTo(Math.sqrt((100_000 * 100_001) / 12), 4);
  expect(Math.abs(distinct - 100_000)).toBeLessThan(6000);
  for (const [name, value] of Object.entries(quantiles))
    expect(Math.abs(value - 1000 * Number(name.slice(1)))).toBeLessThan(1500);
});

it("gives times as ISO text, lengths in code points, and the look of an extra column", async () => {
  const run = await check(
    { t: { type: "timestamp" }, s: {} },
    lines("t,s,x", "2026-01-01 10:00+02:00,é😀,1.5", "2026-01-01T09:00:00.5Z,abc,2"),
  );
  expect(run.column("t")).toMatchObject({ min: "2026-01-01T08:00:00Z", max: "2026-01-01T09:00:00.5Z" });
  expect(run.column("s")).toMatchObject({ min_length: 2, max_length: 3 });
  expect(run.column("x")).toMatchObject({ origin: "extra", type: "string", looks_like: "decimal" });
});

it("keeps the deviation's twelve digits beside a stand-in that lies far below the rest", async () => {
  const values = Array.from({ length: 100_000 }, (_, row) => BigInt(row === 5 ? -999_999_999 : 100 + (row % 7)));
  const [count, sum] = [BigInt(values.length), values.reduce((total, value) => total + value)];
  const squares = values.reduce((total, value) => total + value ** 2n, 0n);
  const exact = Math.sqrt(Number(count * squares - sum ** 2n) / Number(count * (count - 1n)));
  const run = await check({ v: { type: "integer" } }, `v\n${values.join("\n")}\n`);
  expect(run.column("v").stddev).toBe(Number(exact.toPrecision(12)));
});
