// Random input for the parsers that are ours. `FUZZ_SEED` and `FUZZ_RUNS` make it another, or longer.

import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decode, encode } from "../bytes.ts";
import { FUNCTIONS } from "../expression/functions.ts";
import { parseExpression } from "../expression/parse.ts";
import { portablePattern } from "../expression/pattern.ts";
import { ExpressionError } from "../expression/tokens.ts";
import { Automaton } from "../matching/automaton.ts";
import { RowgateError } from "../problem.ts";
import { evaluate, scopeOf } from "../vector/evaluator.fixture.ts";
import { check } from "./gate.fixture.ts";

const { FUZZ_SEED = "20260805", FUZZ_RUNS = "1" } = process.env;
const runs = (count) => ({ seed: Number(FUZZ_SEED), numRuns: count * Number(FUZZ_RUNS) });

const words = (text) => text.split(" ");
const soup = (pieces, maxLength, glue = "") =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((all) => all.join(glue));
const sizes = fc.record({ chunkBytes: fc.integer({ min: 1, max: 64 }), segmentBytes: fc.integer({ min: 1, max: 96 }) });

/** A sound text, with a few pieces put in or taken out. It gets further into a parser than pieces alone do. */
const mutated = (texts, pieces) =>
  fc
    .tuple(
      fc.constantFrom(...texts),
      fc.array(fc.tuple(fc.nat(999), fc.nat(2), fc.constantFrom("", ...pieces)), { maxLength: 3 }),
    )
    .map(([text, edits]) =>
      edits.reduce((so, [place, cut, piece]) => so.toSpliced(place % (so.length + 1), cut, piece), [...text]).join(""),
    );

/** Nothing, for a refusal. Any other error is a fault. */
async function unlessRefused(act) {
  try {
    return await act();
  } catch (error) {
    if (error instanceof RowgateError || error instanceof ExpressionError) return undefined;
    throw error;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

describe("records", () => {
  const JSON_PIECES = [...'{}[]",:\\ \t0-.eé😀\u0000', "\\u", "d83d", "null", "true"];
  const OBJECTS = ['{"id":"a\\n\\u00e9","x":[1,{"y":null}]}', '{"id": "b", "n": -1.5e3, "t": true}', "{}"];

  it("are kept from JSON Lines exactly where JSON.parse finds an object", () =>
    fc.assert(
      fc.asyncProperty(fc.array(mutated(OBJECTS, JSON_PIECES), { maxLength: 20 }), sizes, async (more, sizes) => {
        const lines = ['{"id":"first"}', ...more].filter((line) => line.trim() !== "");
        const run = await check({ id: { type: "json" } }, lines.join("\n"), { name: "b.jsonl", sizes });
        // JSON.parse also takes a doubled key, and half of a character.
        const isBroken = ({ _details }) => !_details.includes("twice") && _details.includes("the record");
        const isObject = (line) =>
          parsed(line)?.constructor === Object && !/\\ud[89a-f]/.test(JSON.stringify(parsed(line)));
        expect(run.quarantine.filter(isBroken).map(({ _raw }) => _raw.replace(/^'/, ""))).toEqual(
          lines.filter((line) => !isObject(line)).map((line) => line.trim()),
        );
        expect(run.clean.split("\n").length - 1 + run.quarantine.length).toBe(lines.length);
      }),
      runs(100),
    ));

  const MARK = /Z\d+Z/g;
  const marked = (pieces) =>
    fc
      .array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" })
      .map((all) => all.map((piece, i) => piece.replace("#", `Z${i}Z`)).join(""));
  const DELIMITED = ["#,#\n", "#,", "#", '"#"', ...',,""\n\n\r ;\té', "\r\n", "\ufeff", "\u0000"];
  const VALUES = ['{"id":"#"}', '{"id":"#"},', '{"b":{"#":1}},\n', '"#"', "#", "]\n[", ...'{}[]",:\\\n '];

  it.each([
    ["b.csv", "id,b\n", DELIMITED, ""],
    ["b.csv", "Title\n\nid;b;\n", DELIMITED, ""],
    ["b.csv", "id\n", DELIMITED, ""],
    ["b.jsonl", '{"id":"a"}\n', VALUES, ""],
    ["b.json", '[{"id":"a"},', VALUES, "]"],
    ["b.json", '{\n  "id": "a"\n}\n', VALUES, ""],
  ])("of %s after %j lose and double no text, however the work is divided", (name, head, pieces, tail) =>
    fc.assert(
      fc.asyncProperty(marked(pieces), sizes, async (body, sizes) => {
        const text = head + body + tail;
        const gate = (sizes) => check({ id: {} }, text, { name, sizes, contract: { allow_empty: true } });
        const whole = await unlessRefused(gate);
        fc.pre(whole !== undefined && whole.report.status !== "blocked");
        // A value may stand in its row's `_details` and `_raw` as well.
        const setAside = whole.quarantine.flatMap(({ _details, ...cells }) => [
          ...new Set(Object.values(cells).join().match(MARK)),
        ]);
        expect([...(whole.clean.match(MARK) ?? []), ...setAside].sort()).toEqual((text.match(MARK) ?? []).sort());
        const divided = await gate(sizes);
        expect([divided.clean, divided.quarantineText]).toEqual([whole.clean, whole.quarantineText]);
      }),
      runs(40),
    ),
  );

  it("come from any bytes at all, or else a refusal does", () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(fc.uint8Array(), soup([...DELIMITED, ...VALUES, "id", "sep=", "_row", "_raw"], 12).map(encode)),
        fc.constantFrom("b", "b.csv", "b.tsv", "b.json", "b.jsonl"),
        fc.boolean(),
        async (bytes, name, header) => {
          const run = await unlessRefused(() => check({ id: {} }, bytes, { name, contract: { header } }));
          if (run) expect(run.quarantine, decode(bytes)).toHaveLength(run.report.rows.quarantined);
        },
      ),
      runs(150),
    ));
});

describe("spellings", () => {
  const PIECES = [..."0011239.,-+/: 'eETZ−\u00a0", "99999999", "Feb", "PM"];
  const SOUND = {
    integer: ["12", "-1,234", "1e3", "12.000", "9007199254740993"],
    decimal: ["1.50", "1.234,56", "1 234,5", "-0.001e-2", "123456789012345.678"],
    date: ["2026-01-31", "29/02/2024", "1/31/26", "31 Jan 2026", "20260131", "9999-12-31"],
    timestamp: ["2026-01-31T09:30:00.250+02:00", "1/31/26 9:05 PM", "0001-01-01 00:00:00Z", "9999-12-31 23:59:59"],
    boolean: ["true", "No", "1"],
  };
  const CLEAN = {
    integer: /^(0|-?[1-9]\d*)$/,
    decimal: /^-?(0|[1-9]\d*)(\.\d+)?$/,
    date: /^\d{4}-\d\d-\d\d$/,
    timestamp: /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)?$/,
    boolean: /^(true|false)$/,
  };
  const csvOf = (cells) => `row,value\n${cells.map((cell, row) => `${row},"${cell}"\n`).join("")}`;

  it.each(Object.keys(SOUND))("of %s give the standard one or a type failure, and the standard one stays", (type) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(mutated(SOUND[type], PIECES), { minLength: 1, maxLength: 30, size: "max" }),
        sizes,
        async (cells, sizes) => {
          const columns = { row: {}, value: { type, required: true } };
          const run = await check(columns, csvOf(cells));
          const values = parse(run.clean, { from: 2 }).map(([, value]) => value);
          expect(values.filter((value) => !CLEAN[type].test(value))).toEqual([]);
          expect(values.length + run.quarantine.length).toBe(cells.length);
          expect((await check(columns, csvOf(cells), { sizes })).clean).toBe(run.clean);
          if (values.length > 0) expect((await check(columns, run.clean)).clean).toBe(run.clean);
        },
      ),
      runs(20),
    ),
  );

  it.each([
    [
      "timestamp",
      ["dd/MM/yyyy", "M/d/yy h:mm a", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "EEE, d MMM yyyy"],
      [..."yMdHhmsSaXE' /é"],
    ],
    ["decimal", ["1.234,56", "$1,234.50", "1 234,56 €", "12.5%"], [..."0123.,' -$€(e"]],
  ])("of a %s may be declared as any text, which is refused or else obeyed", (type, formats, pieces) =>
    fc.assert(
      fc.asyncProperty(mutated(formats, pieces), async (format) => {
        const cells = [...SOUND[type], format, "31/01/2026", "$1,200", "5 €"];
        const run = await unlessRefused(() =>
          check({ row: {}, value: { type, format, required: true } }, csvOf(cells)),
        );
        for (const [, value] of parse(run?.clean ?? "", { from: 2 })) expect(value).toMatch(CLEAN[type]);
      }),
      runs(60),
    ),
  );
});

it("refuses any text as an expression, at a place within it, or else evaluates it", () => {
  const table = {
    n: ["integer", "2", "-9007199254740993", "0", null],
    d: ["decimal", "1.50", "1e37", "-1e-18", null],
    s: ["string", "hi", "😀é", "%", null],
    day: ["date", "2026-01-31", "0001-01-01", "9999-12-31", null],
    at: ["timestamp", "2026-01-31T09:30:00Z", "9999-12-31T23:59:59.999Z", "0001-01-01T00:00:00Z", null],
  };
  const SOUND = [
    "round(d * n / 3, 2) between -1 and 1e3 or n % 2 = 0",
    "case when s like 'h_%' then substring(s, n, 2) else replace(s, 'i', s) || d end",
    "at + interval '2 hours' * n > day - interval '1 month' and year(day) not in (2026, n)",
    "matches(left(s, n), '[a-z]{1,3}') is not null",
    `coalesce("n", hour(at), seconds(at - day), floor(d))`,
  ];
  const pieces = [
    ...words("( ) , + - * / % || = <> < ' \" . \\ 0 9 99999999999999999999 e é \u0000 -- n d s day at null"),
    ...words("not and is in between like case when then else end interval date timestamp '1e9999' '' constructor").map(
      (word) => ` ${word} `,
    ),
    ...Object.keys(FUNCTIONS).map((name) => `${name}(`),
  ];
  const scope = scopeOf(table);
  let evaluated = 0;
  fc.assert(
    fc.property(fc.oneof(mutated(SOUND, pieces), soup(pieces, 6, " ")), (source) => {
      try {
        parseExpression(source, scope);
      } catch (error) {
        if (!(error instanceof ExpressionError)) throw error;
        return error.offset >= 0 && error.offset <= source.length;
      }
      evaluated++;
      return evaluate(source, table).length === 4;
    }),
    runs(4000),
  );
  expect(evaluated).toBeGreaterThan(300);
});

it("refuses any text as a pattern, or else matches as JavaScript does", () => {
  const pieces = [
    ..."ab1é😀 .^$|*+?()[]{},-\\",
    ...words("\\d \\w \\b \\S \\p{L} \\x41 \\0 \\n (?: [^ {2} {0} {1,2} {99999999999}"),
  ];
  const texts = fc.sample(soup([..."ab1é😀 -]A\n"], 3), { ...runs(0), numRuns: 40 });
  return fc.assert(
    fc.asyncProperty(soup(pieces, 8), async (source) => {
      const pattern = await unlessRefused(() => portablePattern(source));
      if (pattern === undefined) return;
      const [automaton, native] = [new Automaton(pattern), new RegExp(`^(?:${pattern})$`, "u")];
      const matches = (text) => automaton.matches(encode(text), 0, encode(text).length);
      expect(texts.filter(matches)).toEqual(texts.filter((text) => native.test(text)));
    }),
    runs(1500),
  );
});
