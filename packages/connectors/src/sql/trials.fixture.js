// Contracts with any of the rules of every type, and rows that break them, for comparing engines.

import { stringify } from "csv-stringify/sync";
import fc from "fast-check";

const bounds = (low, high) => ({ min: low, max: high, gt: low, lt: high });
const lists = (values) => ({ values: values.slice(0, -1), not_values: values.slice(-1) });

/** For each column: how Parquet holds it, its values, its type, and every rule that the type can have. */
export const COLUMNS = {
  code: ["varchar", ["A-1", "A-2", " A-1\u00a0", "a-3", "N/A", "", "é", "e\u0301", "=1+1", 'a,"b"\nc', "A-😀"]],
  name: ["varchar", ["ann o'neil", "BO-ÉLAN", "x@example.com", " X@EXAMPLE.COM", "жук"]],
  serial: ["integer", ["7", "-12", "100"], "string"],
  qty: ["smallint", ["0", "1", "2", "-3", "40", "-999"], "integer"],
  big: ["decimal(38,0)", ["1", "9007199254740993", "9007199254740992", "-12345678901234567890123"], "integer"],
  price: ["decimal(10,3)", ["0.000", "0.125", "2.500", "-1.005", "99.990"], "decimal"],
  weight: ["double", ["0.1", "0.2", "0.3", "2.5", "12.0", "1234.5678"], "decimal"],
  paid: ["boolean", ["true", "false"], "boolean"],
  day: ["date", ["2026-08-01", "2024-02-29", "1969-12-31", "9999-12-31"], "date"],
  seen: ["timestamptz", ["2026-08-04 23:59:59.5", "2026-08-01 00:00:00", "2001-01-01 10:00:00.000001"], "timestamp"],
  tags: ["json", ['{"a":1}', "[1,2,3]", '"text"'], "json"],
};
const RULES = {
  code: { ...lists(["A-1", "é", "a-3"]), pattern: "A-.", min_length: 2, max_length: 3, references: "known.code" },
  name: { format: "email", max_length: 8, normalize: ["lower", "upper", "title"], trim: false, pii: true },
  serial: { determined_by: "paid", pattern: "\\d+", min_length: 2 },
  qty: { ...bounds(0, 40), ...lists([1, 2, 40, 0]), references: "known.qty" },
  big: { ...bounds("1", "9007199254740992"), ...lists(["9007199254740993", "1"]) },
  price: { ...bounds("0", "2.5"), ...lists(["2.5", "0.125", "0"]), scale: 2, references: "known.price" },
  weight: { ...bounds("0.2", "12"), ...lists(["0.3", "12", "0.1"]), scale: 1 },
  paid: { determined_by: "code", ...lists([true, false]), references: "known.paid" },
  day: { ...bounds("2024-02-29", "2026-08-01"), ...lists(["2026-08-01", "1969-12-31"]), references: "known.day" },
  seen: {
    ...bounds("2026-08-01", "2026-08-04T23:59:59.5Z"),
    ...lists(["2026-08-01", "2001-01-01"]),
    references: "known.seen",
  },
  tags: { min_length: 7, max_length: 7, pattern: "\\[.*" },
};
const DERIVE = { each: "round(price / qty, 2)", label: "upper(code) || '/' || qty", due: "day + interval '1 month'" };
const CHECKS = [
  { expect: "abs(weight - qty * price) <= 0.3" },
  { expect: "qty = 0 or price / qty > 0.1", where: "paid" },
  { expect: "each < 1 and due > today()" },
  { expect: "seen >= day and now() - seen < interval '3 days'" },
  { expect: "big + 1 > 9007199254740993" },
  { unique: ["code", "qty"] },
  { unique: ["each", "paid"], where: "weight > 0.1" },
  { unique: ["serial", "day"], keep: "first" },
  { unique: ["seen", "price"], keep: "first", where: "1 / qty > 0", on_fail: "warn" },
];
const METRICS = ["sum(price)", "mean(weight)", "stddev(qty)", "distinct_count(code)", "null_rate(each)", "max(big)"];
const ABOUT_BATCH = ["received", "clean"].flatMap((over) => [
  ...METRICS.map((metric) => ({ name: `${metric} ${over}`, metric, max: 1, over, on_fail: "warn" })),
  { name: `fresh ${over}`, freshness: "seen", max_age: "1d", over, on_fail: "warn" },
  { name: `fresh day ${over}`, freshness: "day", max_age: "1d", over, on_fail: "warn" },
]);

const action = fc.constantFrom("warn", "warn", "warn", "quarantine");
const sometimes = (value) => fc.option(value, { nil: undefined, freq: 2 });
const columnOf = (name) => {
  const rules = Object.entries({ required: true, unique: true, ...RULES[name] }).map(([key, option]) => {
    return [key, sometimes(key === "normalize" ? fc.constantFrom(...option) : fc.constant(option))];
  });
  return fc.record({ type: fc.constant(COLUMNS[name][2] ?? "string"), on_fail: action, ...Object.fromEntries(rules) });
};
const eachColumn = (make) => fc.record(Object.fromEntries(Object.keys(COLUMNS).map((name) => [name, make(name)])));
export const trial = fc.record({
  columns: eachColumn(columnOf).map((columns) => JSON.parse(JSON.stringify(columns))),
  checks: fc.tuple(...CHECKS.map((check, i) => action.map((on_fail) => ({ name: `check_${i}`, on_fail, ...check })))),
  rows: fc.array(
    eachColumn((name) => fc.option(fc.constantFrom(...COLUMNS[name][1]), { freq: 8 })),
    { minLength: 25, maxLength: 60 },
  ),
});

/** A trial's contract, and its rows as CSV and as a query of DuckDB. The extra column `n` is their order. */
export function partsOf({ columns, checks, rows }) {
  const cast = (name, value) => `${value === null ? "null" : `'${value.replaceAll("'", "''")}'`}::${COLUMNS[name][0]}`;
  const values = rows.map(
    (row, i) => `(${Object.entries(row).map(([name, value]) => cast(name, value))}, 'note ${i % 3} ', ${i})`,
  );
  const names = [...Object.keys(COLUMNS), "note", "n"];
  return {
    contract: { columns, derive: DERIVE, checks: [...checks, ...ABOUT_BATCH], missing_values: ["N/A", "-999"] },
    csv: stringify([names, ...rows.map((row, i) => [...Object.values(row), `note ${i % 3} `, i])]),
    query: `from (values ${values}) t(${names})`,
  };
}

export const KNOWN = ["code,qty,price,paid,day,seen", "A-1,1,2.5,yes,2026-08-01,2026-08-01T02:00+02:00", "é,2,0,,,"];

/** What every engine must report alike. */
export function comparable(report) {
  return {
    status: report.status,
    rows: report.rows,
    checks: report.checks.map((each) => ({
      ...each,
      examples: each.examples.map(({ row, message }) => [row, message]),
    })),
    // Of equal values that are written otherwise, either may stand for the rest.
    columns: report.columns.map(({ top, ...column }) => ({ ...column, top: top?.map(({ count }) => count) })),
  };
}
