// The same trees, evaluated by the vector engine and by DuckDB.

import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import { readNumber } from "../expression/build.ts";
import { FUNCTIONS } from "../expression/functions.ts";
import { parseExpression } from "../expression/parse.ts";
import { evaluate, NOW, scopeOf } from "../vector/evaluator.fixture.ts";
import { Inexpressible } from "./dialect.ts";
import { DUCKDB } from "./duckdb.ts";
import { Printer, spell } from "./printer.ts";

const connection = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
afterAll(() => connection.closeSync());

const COLUMNS = {
  i: ["integer", "bigint", ["0", "1", "-1", "2", "3", "-7", "15", "1000", "123456789"]],
  j: ["integer", "bigint", ["0", "1", "2", "-2", "5", "8"]],
  x: ["decimal", "decimal(12,2)", ["0.00", "0.05", "-0.50", "2.50", "-2.50", "1.15", "99.99", "1234567.89"]],
  y: ["decimal", "decimal(38,5)", ["0.00000", "0.00005", "2.50000", "2.50001", "-1.14999", "3.00000"]],
  b: ["boolean", "boolean", ["true", "false"]],
  s: ["string", "varchar", ["a", "ab", "Ab c", "o'neil-ÉLAN", "a\rb", "a\u00a0b", " b\u3000", "😀b", "Жук", "7up"]],
  t: ["string", "varchar", ["", "a", "b", "%", "\\", "😀"]],
  d: ["date", "date", ["2024-01-31", "2024-02-29", "1969-12-31", "0001-01-01", "9999-12-31", "2026-08-05"]],
  m: ["timestamp", "timestamp", ["2024-01-31 00:00:00", "1969-12-31 23:59:59.5", "2026-08-05 02:30:00.000001"]],
};
const PLACES = { x: 2, y: 5 };

const cell = (name) => fc.option(fc.constantFrom(...COLUMNS[name][2]), { freq: 7 });
const rows = fc.sample(fc.tuple(...Object.keys(COLUMNS).map(cell)), { seed: 7, numRuns: 120 });
const table = Object.fromEntries(
  Object.entries(COLUMNS).map(([name, [type]], index) => [name, [type, ...rows.map((row) => row[index])]]),
);
await connection.run(`create table cells (${Object.entries(COLUMNS).map(([name, [, type]]) => `${name} ${type}`)})`);
await connection.run(
  `insert into cells values ${rows.map((row) => `(${row.map((value) => (value === null ? "null" : DUCKDB.text(value)))})`)}`,
);

/** Each row's result, or nothing where DuckDB has no exact one, and says so. */
async function inDuckDB(source) {
  const tree = parseExpression(source, scopeOf(table));
  const columns = Object.keys(COLUMNS).map((sql) => ({ sql, places: PLACES[sql] ?? 0 }));
  const printer = new Printer(DUCKDB, { columns, now: readNumber(NOW, "timestamp"), keysFor: String });
  try {
    const term = printer.print(tree);
    const doubt = [...printer.doubts, "false"].join(" or ");
    const sql = `select ${spell(DUCKDB, term, tree.type)}, ${term.fails ?? "false"}, ${doubt} from cells order by rowid`;
    const found = (await connection.runAndReadAll(sql)).getRows();
    return found.map(([value, fails, isDoubtful]) => (isDoubtful ? undefined : fails !== false ? "error" : value));
  } catch (error) {
    if (error instanceof Inexpressible || /^(Out of Range|Conversion) Error/.test(error.message)) return undefined;
    throw error;
  }
}

/** Whether it could be compared. */
async function expectSame(source) {
  const found = await inDuckDB(source);
  if (!found) return false;
  const { type } = parseExpression(source, scopeOf(table));
  const plain = (value) =>
    type === "string" ? value : (value?.replace(/(\.\d*[1-9])0+(?=Z?$)|\.0+(?=Z?$)/, "$1") ?? null);
  const wanted = evaluate(source, table);
  expect(
    found.map((value, row) => plain(value === undefined ? wanted[row] : value)),
    source,
  ).toEqual(wanted.map(plain));
  return true;
}

/** Each kind of expression, with its operands' kinds as capitals. */
const GRAMMAR = {
  I: [
    "i",
    "j",
    "2",
    "(-1)",
    "0",
    "(I + I)",
    "(I - I)",
    "(I * I)",
    "(I % I)",
    "length(S)",
    "floor(N)",
    "ceil(N)",
  ].concat(["round(N)", "round(N, -1)", "(D - D)", "year(D)", "month(M)", "day(D)", "hour(M)", "coalesce(I, I)"]),
  N: [
    "x",
    "y",
    "i",
    "0.5",
    "(-1.25)",
    "(N + N)",
    "(N - I)",
    "(N * N)",
    "(N / N)",
    "(I / I)",
    "(N % N)",
    "abs(N)",
  ].concat(
    ["round(N, 1)", "round(N, 4)", "(-N)", "least(N, N)", "greatest(N, I)", "nullif(N, N)", "seconds(M - M)"],
    ["case when B then N else N end", "case when B then N end"],
  ),
  S: ["s", "t", "'a'", "''", "lower(S)", "upper(S)", "title(S)", "trim(S)", "(S || S)", "concat(S, I)"].concat(
    ["replace(S, S, S)", "substring(S, I, I)", "substring(S, I)", "left(S, I)", "right(S, I)", "(S || N)"],
    ["(S || D)", "(S || M)", "(S || B)", "case when B then S else S end"],
  ),
  D: ["d", "today()", "date(M)", "(D + interval '1 day')", "(D - interval '1 month')", "(D + interval '1 year')"],
  M: ["m", "now()", "(M + interval '90 minutes')", "(M - interval '0.5 seconds')", "(D + interval '1 hour')"].concat([
    "(M + interval '1 month')",
    "(M + (M - M))",
    "coalesce(M, D)",
  ]),
  B: ["b", "true", "(N < N)", "(N = N)", "(I >= N)", "(N <> N)", "(S <= S)", "(S = S)", "(D > D)", "(M >= D)"].concat(
    ["(B and B)", "(B or B)", "(not B)", "(N is null)", "(B is not null)", "(B = B)", "(N between N and I)"],
    ["(N in (2.5, 1, 0.00005))", "(S in ('a', S))", "(I not in (1, I))", "(S like '_b%')", "contains(S, S)"],
    [
      "starts_with(S, S)",
      "ends_with(S, S)",
      "matches(S, 'a.b')",
      "matches(S, '\\S+\\s[^\\s]*')",
      "matches(S, '[\\S.]+')",
    ],
    ["(M - M > interval '1 day' * N)", "case when B then B else B end"],
  ),
};

function expressionOf(kind, depth, forms = GRAMMAR[kind]) {
  const allowed = depth > 0 ? forms : forms.filter((form) => !/[A-Z]/.test(form));
  return fc.constantFrom(...allowed).chain((form) => {
    const parts = form.split(/(?<!\\)\b([A-Z])\b/);
    const made = parts.map((part, index) => (index % 2 ? expressionOf(part, depth - 1) : fc.constant(part)));
    return fc.tuple(...made).map((texts) => texts.join(""));
  });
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
