// Expressions of every form, and rows to try them on, for holding a dialect to the vector engine.

import fc from "fast-check";
import { readNumber } from "../expression/build.ts";
import { parseExpression } from "../expression/parse.ts";
import { evaluate, NOW, scopeOf } from "../vector/evaluator.fixture.ts";
import { Printer, spell } from "./printer.ts";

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

/** The rows as a query. `n` is their order. */
export function cellsIn(dialect) {
  const columns = Object.entries(COLUMNS).map(([name, [, type]]) => {
    return `cast(${name} as ${type === "varchar" ? dialect.types.text : type}) as ${name}`;
  });
  const values = rows.map((row, n) => `(${n}, ${row.map((value) => (value === null ? "null" : dialect.text(value)))})`);
  return `select n, ${columns} from (values ${values}) as cells(n, ${Object.keys(COLUMNS)})`;
}

/** The SQL of its result as text, of whether it fails, and of whether the dialect doubts it. */
export function printed(source, dialect) {
  const tree = parseExpression(source, scopeOf(table));
  const columns = Object.keys(COLUMNS).map((sql) => ({ sql, places: PLACES[sql] ?? 0 }));
  const printer = new Printer(dialect, { columns, now: readNumber(NOW, "timestamp"), keysFor: String });
  const term = printer.print(tree);
  return [spell(dialect, term, tree.type), term.fails ?? "false", [...printer.doubts, "false"].join(" or ")];
}

/** Each row's result in SQL and in the vector engine, given the values of `printed` as text. */
export function bothResults(source, answers) {
  const { type } = parseExpression(source, scopeOf(table));
  const plain = (value) =>
    type === "string" ? value : (value?.replace(/(\.\d*[1-9])0+(?=Z?$)|\.0+(?=Z?$)/, "$1") ?? null);
  const wanted = evaluate(source, table);
  const found = answers.map(([value, fails, isDoubtful], row) => {
    return String(isDoubtful) === "true" ? wanted[row] : String(fails) === "false" ? value : "error";
  });
  return [found.map(plain), wanted.map(plain)];
}

/** Each kind of expression, with its operands' kinds as capitals. */
export const GRAMMAR = {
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

export function expressionOf(kind, depth, forms = GRAMMAR[kind]) {
  const allowed = depth > 0 ? forms : forms.filter((form) => !/[A-Z]/.test(form));
  return fc.constantFrom(...allowed).chain((form) => {
    const parts = form.split(/(?<!\\)\b([A-Z])\b/);
    const made = parts.map((part, index) => (index % 2 ? expressionOf(part, depth - 1) : fc.constant(part)));
    return fc.tuple(...made).map((texts) => texts.join(""));
  });
}
