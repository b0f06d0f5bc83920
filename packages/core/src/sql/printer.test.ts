// The same trees, evaluated by the vector engine and by DuckDB.

import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { FUNCTIONS } from "../expression/functions.ts";
import { Inexpressible } from "./dialect.ts";
import { DUCKDB } from "./duckdb.ts";
import { bothResults, cellsIn, expressionOf, GRAMMAR, printed } from "./printer.fixture.js";

const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
afterAll(() => connection.closeSync());

await connection.run(`create table cells as ${cellsIn(DUCKDB)}`);

/** Whether it could be compared. Where DuckDB has no exact result, it says so. */
async function expectSame(source) {
  try {
    const answers = await connection.runAndReadAll(`select ${printed(source, DUCKDB)} from cells order by n`);
    const [found, wanted] = bothResults(source, answers.getRows());
    expect(found, source).toEqual(wanted);
    return true;
  } catch (error) {
    if (error instanceof Inexpressible || /^(Out of Range|Conversion) Error/.test(error.message)) return false;
    throw error;
  }
}

describe("DuckDB and the vector engine", () => {
  it("are tried on every function", () => {
    const forms = Object.values(GRAMMAR).flat().join(" ");
    expect(Object.keys(FUNCTIONS).filter((name) => !forms.includes(`${name}(`))).toEqual([]);
  });

  it.each(Object.entries(GRAMMAR).flatMap(([kind, forms]) => forms.map((form) => [form, kind])))(
    "agree on %s",
    async (form, kind) => {
      const compared = [];
      for (const source of fc.sample(expressionOf(kind, 1, [form]), { seed: 1, numRuns: 3 })) {
        compared.push(await expectSame(source));
      }
      expect(compared).toContain(true);
    },
  );

  it("agree on nested expressions, and few are beyond SQL", async () => {
    const any = fc.constantFrom("B", ...Object.keys(GRAMMAR)).chain((kind) => expressionOf(kind, 3));
    const sources = fc.sample(any, { seed: 2, numRuns: 150 });
    let compared = 0;
    for (const source of sources) compared += Number(await expectSame(source));
    expect(compared).toBeGreaterThan(0.85 * sources.length);
  });

  it("agree on white space, and on the case of every letter that is left to DuckDB", async () => {
    const letter = "chr(point::integer)";
    const results = ["lower", "upper"].map((to) => DUCKDB.recase(letter, to));
    const tests = [DUCKDB.mayMiscase(letter), ...["\\s", "\\S", "."].map((pattern) => DUCKDB.matches(letter, pattern))];
    const sql = `select point::integer, ${results}, ${tests}, ${DUCKDB.trim(letter)} = '' from range(1, 65536) t(point) where point not between 55296 and 57343`;
    const wrong = (await connection.runAndReadAll(sql))
      .getRows()
      .filter(([point, lower, upper, isDoubtful, ...found]) => {
        const text = String.fromCodePoint(point);
        const wanted = [/\s/, /\S/, /./, /[\s\x85]/].map((pattern) => pattern.test(text));
        return (
          String(found) !== String(wanted) || (!isDoubtful && lower + upper !== text.toLowerCase() + text.toUpperCase())
        );
      });
    expect(wrong).toEqual([]);
  });
});
