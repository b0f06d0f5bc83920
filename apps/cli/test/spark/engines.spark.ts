// Spark and the vector engine, on a standalone master with two workers.

import fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { Inexpressible, SPARK } from "../../../../packages/core/src/sql/index.ts";
import {
  bothResults,
  cellsIn,
  expressionOf,
  GRAMMAR,
  printed,
} from "../../../../packages/core/src/sql/printer.fixture.js";
import { withSession } from "./client.ts";
import { expectSameOnTrial, expectSameRun, textParts } from "./differential.ts";
import { startSpark } from "./start.js";

const spark = await startSpark({ workers: 2 });
afterAll(spark.stop);

it("agree on every form of expression", async () => {
  const forms = Object.entries(GRAMMAR).flatMap(([kind, forms]) => forms.map((form) => expressionOf(kind, 1, [form])));
  const sources = forms.flatMap((form, seed) => fc.sample(form, { seed, numRuns: 2 }));
  const patterns = ["a$\\s*", "[a&&b]+", "a\\vb|a\\rb", ".+\\b", "\\w+\\B.*"].map(
    (pattern) => `matches(s, '${pattern}')`,
  );
  const all = [...new Set([...sources, ...patterns])].flatMap((source) => {
    try {
      return { source, items: printed(source, SPARK) };
    } catch (error) {
      if (error instanceof Inexpressible) return [];
      throw error;
    }
  });
  expect(all.length).toBeGreaterThan(forms.length);
  const items = all.flatMap((each) => each.items);
  const rows = await withSession(spark.url, (session) => session.select(items, `(${cellsIn(SPARK)})`));
  for (const [index, { source }] of all.entries()) {
    const answers = rows.map((row) => row.slice(3 * index, 3 * index + 3));
    const [found, wanted] = bothResults(source, answers);
    expect.soft(found, source).toEqual(wanted);
  }
});

it("agree on every rule, over typed columns", () => expectSameOnTrial(spark.url, 2));

/** Each column's keys, the cells that are of its type, and those that are not. */
const TEXTS = {
  whole: [
    { type: "integer", min: 0 },
    ["7", " +012 ", "12.0", "1e3", "−5", "3.", "1200e-2", "N/A", "9007199254740993123"],
    ["2.6", "0x10", "1_000", "NaN", "1e-1", "1e999", "٣", "-", "2,5"],
  ],
  amount: [
    { type: "decimal", scale: 2, unique: true },
    ["1.5", "1.50", ".25", "-0.0", "1.200", "2E-3", "45.00", "7"],
    ["inf", "4,5", "1.2.3", ".", "1e", "$3", "1 2"],
  ],
  euros: [
    { type: "decimal", format: "1.234,56 €" },
    ["1.200,75 €", "12,5€", "1.200\u00a0€", "-,5 €"],
    ["1,200.75 €", "12,5", "12.00 €", "0.200 €", "€"],
  ],
  dollars: [
    { type: "decimal", format: "$1,234.56" },
    ["$1,234.50", "-$3", "$-3", "$ 12,34,567", "-$+2"],
    ["-$-3", "3", "$1,23", "$", "$1,234e2"],
  ],
  flag: [{ type: "boolean" }, ["YES", "f", "1", " False", "n"], ["on", "2", "01", "ye"]],
  day: [
    { type: "date" },
    [
      "2024-02-29",
      "0001-01-01",
      "9999-12-31",
      "2026-08-05T00:00:00Z",
      "2026-08-05 0:00",
      "1582-10-10",
      "2026-08-05 12:00 AM",
    ],
    [
      "2026-02-30",
      "0000-01-01",
      "2026-08-05T00:00:01",
      "2026-08-05T00:00+02",
      "05.08.2026",
      "2026",
      "2026-08-05x",
      "today",
    ],
  ],
  seen: [
    { type: "timestamp", max: "2026-08-05" },
    [
      "2026-08-05",
      "2026-08-05t02:00+0200",
      "2026-08-04 23:59:59,5 GMT-01",
      "2026-08-05, 1:05\u202fpm utc",
      "1969-12-31T23:59:59.999999Z",
      "2001-01-01T00:00:00.123456000Z",
    ],
    [
      "2026-08-05T24:00",
      "2026-08-05T10",
      "2026-08-05T10:00+19:00",
      "0001-01-01T00:00+01",
      "2026-08-05T23:59:60",
      "2026-08-05 13:00 pm",
      "2026-08-05T10:00+02:",
    ],
  ],
  sold: [
    { type: "date", format: "EEE d MMM ''yy" },
    ["Mon 3 aug '26", "tuesday  31 December '69", "Wed 1 Sept '68"],
    ["Mon 31 Feb '26", "3 Aug '26", "Mon 3 Augu5t '26", "Mon 3 Aug '2026"],
  ],
  logged: [
    { type: "timestamp", format: "M/d/yyyy h:mm:ss.SSS a XXX" },
    ["1/31/2026 12:05:00.5 am Z", "12/1/2026 9:05:09.125 PM +05:30"],
    ["13/1/2026 9:05:09.1 PM Z", "1/1/2026 0:05:09.1 PM Z", "1/1/2026 9:05:09.1234 PM Z", "2026-01-01"],
  ],
  tags: [
    { type: "json" },
    ['{"a":1,"a":2}', "1e5", "null", '"x"'],
    ["{a:1}", "[1,]", "1]2", "1,2", "NaN", "'x'", "01", "[1] x"],
  ],
  city: [
    { normalize: "title", determined_by: "flag", references: "cities.name" },
    ["STRAẞE", "ΟΔΟΣ", "ǆemal", "e\u0301vry", "\u3000évry", `\${env:HOME}`, "a\\'b"],
    [],
  ],
};

it("agree on text of every type and format, and on queries and reconciliations", () => {
  const size = 10;
  const cells = Object.fromEntries(
    Object.entries(TEXTS).map(([name, [, good, bad]]) => {
      const some = Array.from({ length: 2 * size }, (_, row) => good[row % good.length]);
      return [name, [...some.slice(0, size), ...bad, ...some.slice(size)]];
    }),
  );
  const contract = {
    missing_values: ["N/A"],
    columns: Object.fromEntries(Object.entries(TEXTS).map(([name, [keys]]) => [name, { on_fail: "warn", ...keys }])),
    derive: { known: "coalesce(whole, 0) + 1", each: "round(euros / dollars, 2)" },
    checks: [
      { name: "present", expect: "whole is not null or amount is null", on_fail: "warn" },
      { name: "once", unique: ["flag", "day"], keep: "first" },
      {
        name: "listed",
        sql: "select _row from orders where city in (select name from cities) and flag;",
        on_fail: "quarantine",
      },
      {
        name: "grouped",
        sql: "select flag, count(*) as n from batch where flag group by 1",
        over: "clean",
        on_fail: "warn",
      },
      { name: "agrees", reconcile: "cities", key: ["city"], sum: ["whole"], as: { city: "name" }, on_fail: "warn" },
    ],
  };
  return expectSameRun(spark.url, textParts(contract, cells), async ({ parquet }) => {
    const cities = await parquet(
      "cities.parquet",
      "from (values ('Évry', '3'), ('Οδος', '12'), ('Oslo', 'x')) t(name, whole)",
    );
    return { here: { cities }, onCluster: { cities: `file://${cities}` } };
  });
});
