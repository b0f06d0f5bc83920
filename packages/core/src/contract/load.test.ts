import { describe, expect, it } from "vitest";
import { RowgateError } from "../problem.ts";
import { evaluate } from "../vector/evaluator.fixture.ts";
import { defineContract, parseContract } from "./load.ts";

const load = (body) => parseContract(`dataset: t\n${body}`, "t.yaml");
const withColumn = (keys, more = "") => `dataset: t\ncolumns:\n  c: { ${keys} }\n${more}`;
const COLUMNS = "columns: { n: { type: integer }, s: { pii: true }, d: { type: date } }\n";
const withCheck = (keys) => `dataset: t\n${COLUMNS}checks:\n  - { ${keys} }`;
const check = (keys) => parseContract(withCheck(`name: c, ${keys}`), "t.yaml").rules[0];
const actions = ({ rules }) => Object.fromEntries(rules.map(({ id, onFail }) => [id, onFail]));

function problemsOf(text) {
  try {
    parseContract(text, "t.yaml");
  } catch (error) {
    if (error instanceof RowgateError) return error.problems;
    throw error;
  }
  return [];
}

describe("a sound contract", () => {
  it("has safe defaults", () => {
    expect(load("columns:\n  id:")).toMatchObject({
      dataset: "t",
      upstream: [],
      downstream: [],
      maxQuarantined: { share: { units: 5n, scale: 2 } },
      extraColumns: "keep",
      missingValues: [],
      allowEmpty: false,
      onMalformed: "quarantine",
      companions: [],
      columns: [
        {
          name: "id",
          type: "string",
          trim: true,
          aliases: [],
          mayBeAbsent: false,
          pii: false,
          onBadType: "quarantine",
          constraints: {},
        },
      ],
      derived: [],
      rules: [],
    });
  });

  it("is the same from YAML, JSON and an object, and is plain data", () => {
    const definition = {
      dataset: "t",
      columns: { n: { type: "decimal", min: 0.5, required: true } },
      derive: { m: "n * 2" },
    };
    const contract = load("columns:\n  n: { type: decimal, min: 0.5, required: Yes }\nderive:\n  m: n * 2");
    const json = `\uFEFF${JSON.stringify(definition, null, "\t").replaceAll("\n", "\r\n")}`;
    expect(parseContract(json, "t.json")).toEqual({ ...contract, text: json });
    expect(defineContract(definition)).toEqual({ ...contract, text: expect.stringContaining("min: 0.5") });
    expect(structuredClone(contract)).toEqual(contract);
  });

  it("keeps any name, in its order", () => {
    const { columns } = load("columns: { b: , 2024: , 007: , __proto__: , constructor: , null: }");
    expect(columns.map(({ name }) => name)).toEqual(["b", "2024", "007", "__proto__", "constructor", "null"]);
  });

  it("reads settings from their source text", () => {
    const contract = load(
      `${COLUMNS}missing_values: [NULL, ~, -999.0, .nan]\nmax_quarantined: 10\nwith: { a: ./a.csv }`,
    );
    expect(contract).toMatchObject({
      missingValues: ["NULL", "~", "-999.0", ".nan"],
      maxQuarantined: { rows: 10 },
      companions: [["a", "./a.csv"]],
    });
  });

  it("keeps what each column declares", () => {
    const keys = "type: decimal, required: false, unique: keep_first, min: 1.10, scale: 2, references: a.b.c";
    expect(parseContract(withColumn(keys), "t.yaml").columns[0].constraints).toEqual({
      unique: "keep_first",
      min: { units: 110n, scale: 2 },
      scale: 2,
      references: { table: "a", column: "b.c" },
    });
  });

  it("shares keys through anchors", () => {
    const { columns } = load(
      "columns:\n  a: &money { type: integer, min: 0 }\n  b: *money\n  c: { min: 5, <<: *money }",
    );
    expect(columns.map(({ type, constraints }) => `${type} ${constraints.min.units}`)).toEqual([
      "integer 0",
      "integer 0",
      "integer 5",
    ]);
  });

  it("takes each action from the rule, then the column, then the contract", () => {
    const contract = load(`on_fail: block
columns:
  a: { required: true, unique: true, on_fail: { unique: warn } }
  b: { required: true, on_fail: quarantine }`);
    expect(actions(contract)).toEqual({ "a.required": "block", "a.unique": "warn", "b.required": "quarantine" });
    expect([contract.onMalformed, ...contract.columns.map(({ onBadType }) => onBadType)]).toEqual([
      "block",
      "block",
      "quarantine",
    ]);
  });

  it("never lowers a bad type, a malformed record or a batch rule to a warning by default", () => {
    const contract = load(
      "on_fail: warn\ncolumns: { a: , b: { on_fail: warn } }\nchecks: [{ name: c, metric: row_count, min: 1 }]",
    );
    expect([contract.onMalformed, ...contract.columns.map(({ onBadType }) => onBadType)]).toEqual(
      Array(3).fill("quarantine"),
    );
    expect(actions(contract)).toEqual({ c: "block" });
  });

  it("lets expressions name derived columns, which inherit pii", () => {
    const { derived, rules } = load(`${COLUMNS}derive: { twice: n * 2, tag: s || twice }
checks: [{ name: c, expect: twice < 5 }, { name: m, metric: sum(twice), max: 9 }]`);
    expect(derived).toMatchObject([
      { type: "integer", pii: false, source: "n * 2" },
      { type: "string", pii: true },
    ]);
    expect(evaluate(rules[0].holds, { n: ["integer", "2", "3"] })).toEqual(["true", "false"]);
    expect(rules[1].measure).toEqual({ metric: "sum", field: 3 });
  });

  it("applies a check only where its scope is true", () => {
    const rule = check("expect: s is not null, where: n > 0");
    const table = { n: ["integer", "1", "1", "0", null], s: ["string", "a", null, null, null] };
    expect(evaluate(rule.holds, table)).toEqual(["true", "false", "true", null]);
    expect(rule).toMatchObject({
      source: { expect: "s is not null", where: "n > 0" },
      complaint: "`s is not null` is false where `n > 0`",
    });
  });

  it.each([
    [
      "unique: [n, s], keep: first, where: n > 0",
      { key: [{ name: "n" }, { name: "s" }], keepFirst: true, where: { operator: ">" } },
    ],
    [
      "metric: null_rate(s), max: 0.5%",
      { column: "s", measure: { field: 1 }, max: { units: 5n, scale: 3 }, over: "received" },
    ],
    [`metric: 'max("d")', min: 1970-01-11, over: clean`, { min: { units: 10n, scale: 0 }, over: "clean" }],
    ["metric: mean(n), min: 1.5, dimension: validity", { min: { units: 15n, scale: 1 }, dimension: "validity" }],
    ["freshness: d, max_age: 1h30m, on_fail: warn", { field: 2, maxAgeSeconds: { units: 5400n }, onFail: "warn" }],
  ])("reads the check { %s }", (keys, rule) => {
    expect(check(keys)).toMatchObject(rule);
  });
});

describe("a faulty contract", () => {
  it("gets all its problems at once, in order, and none twice", () => {
    const text = `checks:
  - { name: a, expect: m > 1 and totl > 3 }
  - { name: b, metric: sum(m), min: 1 }
dataset: t
columns:
  total: { type: integer, maximun: 5, min: few }
  m: { type: int, min: 1 }
derive: { twice: m * 2 }`;
    expect(() => parseContract(text, "t.yaml")).toThrow(
      new RowgateError([
        {
          place: { file: "t.yaml", line: 2, column: 34 },
          message: "unknown column `totl`",
          hint: "Did you mean `total`?",
        },
        {
          place: { file: "t.yaml", line: 6, column: 27 },
          message: "unknown key `maximun`",
          hint: "Did you mean `max`?",
        },
        { place: { file: "t.yaml", line: 6, column: 44 }, message: '"few" is not an integer' },
        {
          place: { file: "t.yaml", line: 7, column: 14 },
          message: "`type` cannot be `int`",
          hint: "Did you mean `integer`?",
        },
      ]),
    );
  });

  // `§` marks where the one problem is placed.
  it.each([
    ["§", "this is not a contract"],
    ["§columns: { a: }", "`dataset` is missing"],
    ["§datset: t\ncolumns: { a: }", "Did you mean `dataset`?"],
    ["dataset: §../up\ncolumns: { a: }", "cannot be the name of a dataset"],
    ["dataset: t\ncolumns: §{}", "names no column"],
    ["dataset: t\ncolumns: §[a, b]", "`columns` must be a mapping"],
    ["dataset: t\ncolumns: { a: §integer }", "Write `a: { type: integer }`."],
    ["dataset: t\ncolumns:\n§\ta: {}", "Indent with spaces."],
    ["dataset: t\n§---\ndataset: u", "one contract"],
    ["dataset: t\ncolumns: { a: , §a: }", "`a` is given twice"],
    ["dataset: t\ncolumns: { unit_price: , §Unit Price: }", "could be taken for the column `unit_price`"],
    ["dataset: t\ncolumns: { a: , b: { aliases: §[A] } }", "could be taken for the column `a`"],
    ["dataset: t\ncolumns: &all { a: §*all }", "names nothing"],
    [withColumn("", "max_quarantined: §0.05"), "Write a share as `5%`"],
    [withColumn("", "max_quarantined: §101%"), "is not a share"],
    [withColumn("", "derive: { §c: length(c) }"), "`c` is already a column"],
    [withColumn("type: timestamp", "derive: { age: §now() - c }"), "seconds("],
    [withColumn("", "derive: { x: §null }"), "has no value"],
    [withColumn("§nullable: false"), "Did you mean `required`?"],
    [withColumn("§constructor: 1"), "unknown key `constructor`"],
    [withColumn("required: §maybe"), "must be `true` or `false`"],
    [withColumn("min: §1"), "A column is text unless it has a `type`."],
    [withColumn("type: integer, pattern: §x"), "does not apply to the integer column"],
    [withColumn("type: date, normalize: §lower"), "does not apply to the date column"],
    [withColumn("type: integer, min: §0.5"), "is not an integer"],
    [withColumn("type: integer, min: 5, max: §4"), "both `min` and `max`"],
    [withColumn("type: integer, gt: 4, lt: §5"), "both `gt` and `lt`"],
    [withColumn("type: decimal, gt: 5, max: §5.0"), "both `gt` and `max`"],
    [withColumn("min_length: 3, max_length: §2"), "both `min_length` and `max_length`"],
    [withColumn("values: [a], not_values: §[a]"), "both `values` and `not_values`"],
    [withColumn("values: §a"), "must be a list"],
    [withColumn("values: [a, §[b]]"), "each item of `values` must be a single value"],
    [withColumn("pattern: §[a-z]"), "Put text in quotes"],
    [withColumn('pattern: "a§\\d"'), "single quotes"],
    [withColumn("pattern: §!important x"), "not valid YAML"],
    [withColumn("description: big, §or small"), "holds a comma"],
    [withColumn("format: §emial"), "Did you mean `email`?"],
    [withColumn("format: §dd/MM/yyyy"), "its `type`"],
    [withColumn("type: date, format: §yyyy-mm-dd"), "has no month"],
    [withColumn("references: §customers"), "`customers.id`"],
    [withColumn("on_fail: { type: §warn }"), "cannot be lowered"],
    [withColumn("required: true, on_fail: { §requird: warn }"), "Did you mean `required`?"],
    [withColumn("type: date, format: d.M.yyyy, on_fail: { §format: warn }"), "fails `type`"],
    [withCheck("name: c, §expct: n > 0"), "Did you mean `expect`?"],
    [withCheck("name: c, expect: §n + 1"), "`expect` takes true or false"],
    [withCheck(`name: c, expect: §"'n' is null"`), "reads no column"],
    [withCheck(`name: c, expect: "n > 0 and s §> 1"`), "cannot compare"],
    [withCheck("name: c, expect: n > 0, §keep: first"), "unknown key `keep`"],
    [withCheck("name: §n.type, expect: n > 0"), "another rule is named `n.type`"],
    [withCheck("name: §batch.empty, expect: n > 0"), "another rule is named"],
    [withCheck("name: §a;b, expect: n > 0"), "cannot hold `;`"],
    [withCheck("name: c, unique: §[n, x]"), "unknown column `x`"],
    [withCheck("name: c, unique: §[n, n]"), "twice"],
    [withCheck("name: c, metric: §row_count"), "has no bound"],
    [withCheck("name: c, metric: §avg(n), min: 1"), "Did you mean `mean`?"],
    [withCheck("name: c, metric: §sum(s), min: 1"), "`sum` takes a number, not text"],
    [withCheck("name: c, metric: null_rate(s), max: §5"), "is not a share"],
    [withCheck("name: c, metric: row_count, min: 2, max: §1"), "both `min` and `max`"],
    [withCheck("name: c, metric: row_count, min: 2, on_fail: §quarantine"), "Use `warn` or `block`."],
    [withCheck("name: c, freshness: §n, max_age: 2d"), "takes a date or a timestamp"],
    [withCheck("name: c, freshness: d, max_age: §2"), "not a fixed length of time"],
    [withColumn("", "checks: [§{ expect: c is null }]"), "`name` is missing"],
    [withColumn("", "checks: [§c is null]"), "a check needs `expect`"],
    [withColumn("", "checks: [§{ name: a, expect: c is null, unique: [c] }]"), "cannot have `expect` and `unique`"],
  ])("is told of the fault in %j", (marked, says) => {
    const before = marked.slice(0, marked.indexOf("§")).split("\n");
    const problems = problemsOf(marked.replace("§", ""));
    expect(problems.map(({ place }) => place)).toEqual([
      { file: "t.yaml", line: before.length, column: before.at(-1).length + 1 },
    ]);
    expect(`${problems[0].message} ${problems[0].hint}`).toContain(says);
  });

  it("is placed by its path when it is an object", () => {
    const definition = { dataset: "t", columns: { n: { type: "integer", min: "x" } } };
    expect(() => defineContract(definition)).toThrow('contract.columns.n.min  "x" is not an integer');
  });

  const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
  it.each([
    [
      "aliases that multiply",
      `a0: &a0 [x]\n${lines(40, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`,
      "larger than 8 MiB",
    ],
    ["too much text", "#".repeat(9 * 2 ** 20), "larger than 8 MiB"],
    ["deep nesting", `a: ${"[".repeat(50)}${"]".repeat(50)}`, "nested more than 32 levels"],
    ["very deep nesting", `a: ${"[".repeat(20_000)}`, "nested more than 32 levels"],
    ["too many columns", `columns:\n${lines(10_001, (i) => `  c${i}:`)}`, "more than 10,000 columns"],
    ["too many problems", lines(500, (i) => `k${i}: 1`), "more problems than these 100"],
    [
      "a long chain of derived columns",
      `columns: { d0: { type: integer } }\nderive:\n${lines(600, (i) => `  d${i + 1}: d${i} + 1`)}`,
      "nested too deeply",
    ],
  ])("is refused for %s", (_, body, says) => {
    expect(() => load(body)).toThrow(says);
  });
});
