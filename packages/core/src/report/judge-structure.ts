// The built-in rules about a batch's columns and size.

import type { Contract } from "../contract/model.ts";
import { nearest } from "../names.ts";
import { isJson } from "../records/layout.ts";
import * as decimal from "../values/decimal.ts";
import { code, counted, grouped, listed, quote } from "../wording.ts";
import type { Measurements } from "./measurements.ts";
import { resultOf, type Verdict } from "./result.ts";
import type { CheckResult } from "./schema.ts";

/** When it lacks a `pii` column, the header may really be a record, with that column's value in it. */
export function headerMayBeData({ columns }: Contract, { structure }: Measurements): boolean {
  const absent = columns.filter((_, index) => structure.absent.has(index));
  return absent.some(({ pii }) => pii) && absent.some(({ mayBeAbsent }) => !mayBeAbsent);
}

export function judgeSchema(contract: Contract, measured: Measurements): CheckResult[] {
  const blocks = { dimension: "consistency", onFail: "block" } as const;
  const onExtra = contract.extraColumns === "block" ? "block" : "warn";
  return [
    resultOf({ id: "schema.missing_columns", dimension: "completeness", onFail: "block" }, missing(contract, measured)),
    resultOf({ id: "schema.duplicate_columns", ...blocks }, doubled(measured)),
    resultOf({ id: "schema.extra_columns", ...blocks, onFail: onExtra }, extra(contract, measured)),
  ];
}

function missing(contract: Contract, measured: Measurements): Verdict {
  const { absent, extras } = measured.structure;
  const lacking = contract.columns.filter(({ mayBeAbsent }, index) => absent.has(index) && !mayBeAbsent);
  if (lacking.length === 0) return { outcome: "passed", message: "no column is missing" };
  // Words that are spelled very nearly as a column's name are no one's value.
  const isWary = headerMayBeData(contract, measured);
  const headers = isWary ? extras.filter((header) => /^[\p{L} _-]+$/u.test(header)) : extras;
  const named = lacking.map(({ name }, i) => {
    const near = i < 20 ? nearest(name, headers, isWary ? 0.25 : 0.5) : undefined;
    return `${code(name)}${near === undefined ? "" : ` (the nearest header is ${quote(near)})`}`;
  });
  const hint =
    absent.size === contract.columns.length
      ? hintForNone(measured)
      : "If a column has another name now, add that to its `aliases`.";
  return { outcome: "failed", message: `the source lacks ${listed(named)}`, hint };
}

function hintForNone({ source }: Measurements): string {
  return isJson(source.format)
    ? "No record has any of the contract's columns. If the records are inside an object, give just their array."
    : "No line names any of the contract's columns. The file may lack a header, or need `--delimiter` or `--format`.";
}

function doubled({ structure }: Measurements): Verdict {
  if (structure.doubled.length === 0) return { outcome: "passed", message: "no column comes twice" };
  const named = structure.doubled.map(({ column, headers }) => `${code(column)} (as ${listed(headers.map(quote))})`);
  return { outcome: "failed", message: `the source has more than one ${listed(named)}` };
}

function extra(contract: Contract, measured: Measurements): Verdict {
  const { extras, replaced } = measured.structure;
  const policy = contract.extraColumns;
  if (replaced.length > 0 && policy !== "drop" && !measured.repair) {
    const message = `the source's ${listed(replaced.map(quote))} is replaced by the derived column of that name`;
    return { outcome: "failed", message, hint: "To keep both, give the derived column another name." };
  }
  if (extras.length === 0) return { outcome: "passed", message: "the source has no column that the contract lacks" };
  const names = headerMayBeData(contract, measured) ? counted(extras.length, "column") : listed(extras.map(quote));
  const message = `the contract does not name ${names}`;
  if (policy === "warn" || policy === "block") return { outcome: "failed", message };
  return { outcome: "passed", message: `${message}, which clean output ${policy}s` };
}

export function judgeSize(contract: Contract, measured: Measurements): CheckResult[] {
  return [
    resultOf({ id: "batch.empty", dimension: "completeness", onFail: "block" }, empty(contract, measured)),
    resultOf({ id: "batch.max_quarantined", dimension: "validity", onFail: "block" }, tooMany(contract, measured)),
    ...(contract.allowBlankLines
      ? []
      : [resultOf({ id: "batch.blank_lines", dimension: "validity", onFail: "block" }, blankLines(measured))]),
  ];
}

function blankLines({ source: { blank_lines } }: Measurements): Verdict {
  if (blank_lines === 0) return { outcome: "passed", message: "no line is blank" };
  return { outcome: "failed", message: `the source has ${counted(blank_lines, "blank line")}` };
}

export const SKIPPED_IN_REPAIR: Verdict = { outcome: "skipped", message: "a repair is not a whole batch" };

function empty({ allowEmpty }: Contract, { received, repair }: Measurements): Verdict {
  if (repair) return SKIPPED_IN_REPAIR;
  const message = `the batch has ${received > 0 ? counted(received, "record") : "no records"}`;
  if (received > 0 || allowEmpty) return { outcome: "passed", message };
  return { outcome: "failed", message, hint: "If a batch may be empty, set `allow_empty: true`." };
}

function tooMany({ maxQuarantined: limit }: Contract, { received, quarantined, repair }: Measurements): Verdict {
  if (repair) return SKIPPED_IN_REPAIR;
  const most = "rows" in limit ? decimal.of(limit.rows) : decimal.multiply(limit.share, decimal.of(received));
  const isOver = decimal.compare(decimal.of(quarantined), most) > 0;
  const setting = "rows" in limit ? grouped(limit.rows) : decimal.percentage(limit.share);
  const share = received > 0 ? ` (${Number(((100 * quarantined) / received).toPrecision(3))}%)` : "";
  const found = `${grouped(quarantined)} of ${counted(received, "row")}${share} ${quarantined === 1 ? "is" : "are"}`;
  const message = `${found} quarantined, and \`max_quarantined\` allows ${setting}`;
  return { outcome: isOver ? "failed" : "passed", message };
}
