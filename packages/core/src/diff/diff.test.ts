import { expect, it } from "vitest";
import { parseContract } from "../contract/load.ts";
import { toOdcs } from "../translation/odcs/write.ts";
import { diffContracts } from "./diff.ts";

function effects(old, now) {
  const changes = diffContracts(...[old, now].map((text) => parseContract(`dataset: d\n${text}`, "d.yaml")));
  const words = [
    changes.some((change) => change.breaks_consumers) && "breaks",
    changes.some((change) => change.rejects_data) && "rejects",
  ];
  return words.filter(Boolean).join(" ") || (changes.length > 0 ? "harmless" : "same");
}

const column = (keys) => `columns: { x: { ${keys} } }`;
const top = (keys) => `columns: { a: { type: integer }, b: { type: date } }\n${keys}`;
const check = (keys) => top(`checks: [{ name: c, ${keys} }]`);

it.each([
  [column("required: true"), column("")],
  [column("required: true"), column("required: true, on_fail: warn")],
  [column("unique: true"), column("")],
  [column("values: [a]"), column("values: [a, b]")],
  [column("not_values: [a, b]"), column("not_values: [a]")],
  [column("type: decimal, gt: 0"), column("type: decimal, min: 0")],
  [column("type: date, max: 2026-01-01"), column("type: date, max: 2026-01-02")],
  [column("max_length: 3"), column("max_length: 4")],
  [column("pattern: a"), column("")],
  [column("references: t.id"), column("")],
  [column(""), column("may_be_absent: true")],
  ["columns: { a: {}, b: {} }", "columns: { a: {} }"],
  [check("expect: a > 0"), top("")],
  [check("unique: [a]"), check("unique: [a, b]")],
  [check("metric: row_count, min: 10"), check("metric: row_count, min: 5")],
  [check("freshness: b, max_age: 1d"), check("freshness: b, max_age: 2d")],
  [top("max_quarantined: 1%"), top("")],
])("loosens %j to %j, and tightens it back", (strict, loose) => {
  expect([effects(strict, loose), effects(loose, strict)]).toEqual(["breaks", "rejects"]);
});

it.each([
  [column("type: integer, gt: 0"), column("type: integer, min: 1"), "same"],
  [column("type: decimal, values: [1.0, 2]"), column("type: decimal, values: [2, 1]"), "same"],
  [check("expect: a>0"), check("expect: (A > 0)"), "same"],
  [column("type: integer"), column("type: decimal"), "breaks"],
  [column(""), column("type: integer"), "breaks rejects"],
  [column("pattern: a"), column("pattern: b"), "breaks rejects"],
  [column("pattern: a"), column("pattern: '^a$'"), "same"],
  [column("pattern: a"), column("pattern: 'a\\$'"), "breaks rejects"],
  [
    check("metric: row_count, min: 1, max: 9"),
    top("checks: [{ name: c, metric: row_count, min: 1 }, { name: e, metric: row_count, max: 8 }]"),
    "rejects",
  ],
  [column(""), "columns: { y: { aliases: [x] } }", "breaks"],
  [column("required: true, on_fail: warn"), column(""), "harmless"],
  [column(""), "columns: { x: {}, y: { may_be_absent: true } }", "harmless"],
  [
    check("expect: a > 0"),
    "columns: { b: { type: date }, a: { type: integer } }\nchecks: [{ name: e, expect: a > 0 }]",
    "harmless",
  ],
  [column("required: true"), `${column("")}\nchecks: [{ name: c, expect: x is not null }]`, "same"],
  [column("unique: true"), `${column("")}\nchecks: [{ name: c, unique: [x] }]`, "same"],
  [check("expect: 'a in (1, 2, 3)'"), check("expect: 'a in (1, 2)'"), "rejects"],
  [check("expect: 'a not in (1, 2, 3)'"), check("expect: 'a not in (1, 2)'"), "breaks"],
  [check("expect: a is not null"), check("expect: a is not null, where: a > 0"), "breaks rejects"],
  [column("unique: true"), column("unique: true, normalize: lower"), "breaks rejects"],
  [top(""), top("missing_values: [N/A]"), "breaks rejects"],
  [top("derive: { c: a + 1 }"), top("derive: { c: a + 2 }"), "breaks"],
  [top("sla: { ready_by: '07:00' }"), top("sla: { ready_by: '08:00' }"), "breaks"],
  [top("sla: { ready_by: '07:00' }"), top("sla: { ready_by: '08:00', time_zone: Asia/Kolkata }"), "harmless"],
  [top("sla: { ready_by: '07:00' }"), top("sla: { ready_by: '06:00', days: [mon] }"), "breaks"],
  [top("sla: { every: 1h }"), top(""), "breaks"],
])("finds that from %j to %j %s", (old, now, expected) => {
  expect(effects(old, now)).toBe(expected);
});

it.each([
  ...["^a+$", "^a", "a$", "a|b", "^a$|^b$", "^(a|b)$", "a\\$"].map((pattern) => column(`pattern: '${pattern}'`)),
  ...["min: 1, max: 9", "min: 1, max: 9, on_fail: warn", "min: 3, max: 3", "max: 9"].map((limits) =>
    check(`metric: row_count, ${limits}`),
  ),
  column("required: true, unique: true, values: [a, b], format: email, max_length: 9, pii: true"),
  column("type: decimal, gt: 0, max: 9.50, scale: 2, references: t.id"),
  column("type: date, format: dd/MM/yyyy, min: 01/02/2026"),
  check("unique: [a, b]"),
  top("sla: { every: 90m }"),
])("finds no change between %j and its export to ODCS", (text) => {
  const contract = parseContract(`dataset: d\n${text}`, "d.yaml");
  const exported = parseContract(toOdcs(contract).text, "d.odcs.yaml");
  expect([diffContracts(contract, exported), diffContracts(exported, contract)]).toEqual([[], []]);
});
