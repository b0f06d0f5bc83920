import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { encode } from "../bytes.ts";
import { check } from "./gate.fixture.ts";

const SEEDED = { seed: 20_260_805, numRuns: 120 };

const textOf = (pieces, maxLength) => fc.array(fc.constantFrom(...pieces), { maxLength }).map((all) => all.join(""));
const sizes = fc.record({ chunkBytes: fc.integer({ min: 1, max: 64 }), segmentBytes: fc.integer({ min: 1, max: 96 }) });

/** All that must not depend on how the work was divided. Floating-point sums and samples may. */
function verdictsOf({ report, clean, quarantineText }) {
  const columns = report.columns.map(({ stddev, quantiles, looks_like, ...exact }) => exact);
  return { clean, quarantineText, columns, checks: report.checks, source: report.source, rows: report.rows };
}

describe("the scanner", () => {
  const cell = textOf(["a", "é", "😀", " ", ",", ";", "\t", '"', "\n", "\r\n", "\r", "12345"], 6);
  const file = fc.record({
    rows: fc.array(fc.tuple(cell, cell, fc.boolean()), { minLength: 1, maxLength: 12 }),
    delimiter: fc.constantFrom(",", ";", "\t", "|"),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
    endsWell: fc.boolean(),
  });

  it("agrees with csv-parse on well-formed text", () =>
    fc.assert(
      fc.asyncProperty(file, sizes, async ({ rows, delimiter, lineEnd, endsWell }, sizes) => {
        const spell = (text, always) =>
          always || /["\r\n]/.test(text) || text.includes(delimiter) ? `"${text.replaceAll('"', '""')}"` : text;
        const body = rows.map(([a, b, always], i) => [spell(a, always), i, spell(b, always)].join(delimiter));
        const text = [["a", "n", "b"].join(delimiter), ...body].join(lineEnd) + (endsWell ? lineEnd : "");
        const run = await check({ a: { trim: false }, n: {}, b: { trim: false } }, text, { sizes });
        expect(parse(run.clean)).toEqual(parse(text, { delimiter, record_delimiter: lineEnd }));
      }),
      SEEDED,
    ));

  it("agrees with JSON.parse on well-formed JSON, however it is laid out", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.dictionary(fc.constantFrom("a", "b", 'c"', "é"), fc.jsonValue({ maxDepth: 2 })), { minLength: 1 }),
        fc.constantFrom("lines", "array", "indented"),
        sizes,
        async (records, shape, sizes) => {
          const array = JSON.stringify(records, null, shape === "indented" ? 2 : 0);
          const text = shape === "lines" ? records.map((record) => JSON.stringify(record)).join("\n") : array;
          const options = { sizes, name: shape === "lines" ? "b.jsonl" : "b.json", contract: { derive: { one: "1" } } };
          const run = await check({ absent: { may_be_absent: true } }, text, { ...options, outFormat: "json" });
          expect(JSON.parse(run.clean)).toEqual(JSON.parse(array).map((record) => ({ ...record, one: 1 })));
        },
      ),
      SEEDED,
    ));
});

describe("on any bytes", () => {
  const columns = { id: { unique: "keep_first" }, n: { type: "decimal", min: 0, unique: true }, on: { type: "date" } };
  const bytesOf = (pieces) =>
    fc
      .array(
        fc.oneof(
          { weight: 30, arbitrary: fc.constantFrom(...pieces).map(encode) },
          fc.uint8Array({ maxLength: 1, min: 1 }),
        ),
        {
          maxLength: 80,
          size: "max",
        },
      )
      .map((parts) => Buffer.concat(parts));
  const delimited = [
    "a,1,\n",
    "b,-2.5,2026-01-31\n",
    "c,1,31/01/2026\r\n",
    ",",
    ",",
    '"',
    '""',
    "\n",
    "\r",
    " ",
    "1",
    "e\u0301",
  ];
  const json = [
    '{"id":"a","n":1}',
    '{"id":"b","n":"2","x":[1]}',
    "\n",
    "\n",
    ",",
    "{",
    "}",
    "[",
    '"',
    "\\",
    ":",
    "\r\n",
    "null",
  ];

  it.each([
    ["b.csv", "id,n,on\n", delimited, ""],
    ["b.csv", "id\n", delimited, ""],
    ["b.jsonl", "", json, ""],
    ["b.json", '[\n  {"id":"z"},\n  ', json, "]"],
  ])("every record of %s after %j is clean or quarantined, at any chunk size", (name, head, pieces, tail) =>
    fc.assert(
      fc.asyncProperty(bytesOf(pieces), sizes, async (body, sizes) => {
        const input = Buffer.concat([encode(head), body, encode(tail)]);
        const declared = head === "id\n" ? { id: columns.id } : columns;
        const options = { name, outFormat: "json", contract: { allow_empty: true } };
        const whole = await check(declared, input, options);
        const { received, clean, quarantined } = whole.report.rows;
        expect([JSON.parse(whole.clean).length, whole.quarantine.length]).toEqual([clean, quarantined]);
        expect(received).toBe(clean + quarantined);
        expect(verdictsOf(await check(declared, input, { ...options, sizes }))).toEqual(verdictsOf(whole));
      }),
      SEEDED,
    ),
  );
});

describe("uniqueness", () => {
  const rows = fc.array(
    fc.tuple(fc.constantFrom("", "1", "1.0", "2", "9007199254740993", "9007199254740992.00"), fc.boolean()),
    {
      minLength: 1,
      maxLength: 60,
    },
  );

  it.each([true, "keep_first"])("as %s flags the rows that a plain search does", (unique) =>
    fc.assert(
      fc.asyncProperty(rows, sizes, async (rows, sizes) => {
        const text = `key,ok\n${rows.map((row) => row.join(",")).join("\n")}`;
        const run = await check({ key: { type: "decimal", unique }, ok: { values: ["true"] } }, text, { sizes });
        const keys = rows.map(([key]) => key.replace(/\.0+$/, ""));
        const repeats = (row, other) =>
          keys[other] === keys[row] && (unique === true ? other !== row : other < row && rows[other][1]);
        const expected = keys.flatMap((key, row) => (key && keys.some((_, other) => repeats(row, other)) ? [row] : []));
        const flagged = run.quarantine.filter(({ _reasons }) => _reasons.includes("key.unique"));
        expect(flagged.map(({ _row }) => Number(_row))).toEqual(expected);
      }),
      SEEDED,
    ),
  );
});
