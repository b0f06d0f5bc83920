import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { defineContract } from "../contract/load.ts";
import { check, lines } from "../engine/gate.fixture.ts";

const CITIES = { city: { determined_by: "zip" }, zip: {} };

describe("determined_by", () => {
  it("flags a value that differs from its group's majority, and names a row that has it", async () => {
    const run = await check(CITIES, lines("zip,city", "1,Bonm", "2,Ulm", "1,Bonn", "1,Bonn"));
    expect(run.reasonsByRow).toEqual({ 0: ["city.determined_by"] });
    expect(run.quarantine[0]._details).toBe(
      'city "Bonm" differs from most rows with zip "1", such as row 2 (counted from 0)',
    );
    expect(run.clean).toBe(lines("city,zip", "Ulm,2", "Bonn,1", "Bonn,1"));
  });

  it("passes a tie and missing values", async () => {
    const run = await check(CITIES, lines("zip,city", "1,a", "1,b", "2,", "2,", "2,c", ",x", ",x", ",y"));
    expect(run.reasonsByRow).toEqual({});
  });

  it("keeps the first copy that is not outvoted", async () => {
    const columns = { ...CITIES, id: { unique: "keep_first" } } as const;
    const run = await check(columns, lines("id,zip,city", "7,1,b", "7,1,a", "8,1,a"));
    expect(run.reasonsByRow).toEqual({ 0: ["city.determined_by"] });
  });

  it.each([
    ["zipp", "unknown column `zipp`"],
    ["city", "cannot be determined by itself"],
  ])("refuses the column %s", (name, message) => {
    expect(() => defineContract({ dataset: "a", columns: { zip: {}, city: { determined_by: name } } })).toThrow(
      message,
    );
  });

  it("agrees with a plain count, however the work is divided", async () => {
    const row = fc.tuple(fc.constantFrom("", "1", "1.0", "2", "30"), fc.constantFrom("", "a", "a", "a", "b", "longer"));
    const property = fc.asyncProperty(fc.array(row, { maxLength: 60, size: "max" }), async (rows) => {
      const votesOf = (zip: string) => rows.filter(([z, city]) => z && city && Number(z) === Number(zip));
      const outvoted = rows.flatMap(([zip, city], index) => {
        const votes = votesOf(zip).map(([, vote]) => vote);
        const winner = votes.find((vote) => votes.filter((other) => other === vote).length * 2 > votes.length);
        return zip && city && winner && winner !== city ? [String(index)] : [];
      });
      const text = lines("n,zip,city", ...rows.map((cells) => `0,${cells}`));
      const sizes = { chunkBytes: 32, segmentBytes: 64, buckets: 3 };
      const run = await check({ ...CITIES, zip: { type: "decimal" } }, text, { sizes });
      expect(Object.keys(run.reasonsByRow)).toEqual(outvoted);
    });
    await fc.assert(property, { seed: 8, numRuns: 60 });
  });
});
