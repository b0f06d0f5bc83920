// Which columns identify a row, and which must have a value.

import type { Field } from "./field.ts";
import { FEWEST_VALUES, type KeyProposal, type Proposal, toleranceFor } from "./proposal.ts";
import { commonest, percent, rowsWith } from "./tally.ts";

/** The share of values that may repeat in a key. People sign up twice far more often than ids collide. */
const REPEATS = { id: 0.03, email: 0.15 };
/** Below this many rows, a reference to another table may well have no repeat by chance. */
const SURELY_UNIQUE = 1000;

/** A column whose values often differ only in letter case. */
export function proposeCase(field: Field): KeyProposal[] {
  if (field.type !== "string" || field.present < FEWEST_VALUES) return [];
  const isEmail = field.named?.format === "email";
  if (!isEmail && field.values.length > 100) return [];
  const usual = new Map(field.values.toReversed().map((value) => [value.toLowerCase(), value]));
  const others = rowsWith(field, (value) => value !== (isEmail ? value.toLowerCase() : usual.get(value.toLowerCase())));
  if (others < 0.1 * field.present) return [];
  const [top] = field.values;
  const value = isEmail || top === top.toLowerCase() ? "lower" : top === top.toUpperCase() ? "upper" : "title";
  const evidence = `${percent(others, field.present)} are in another letter case`;
  return [{ field, key: "normalize", value, evidence, tolerance: 1 }];
}

/** A table has one key that may be dirty. Any other column must show no repeat in many rows. */
export function proposeKeys(fields: readonly Field[], isCoded: (field: Field) => boolean): KeyProposal[] {
  const proposals: KeyProposal[] = [];
  for (const field of fields) {
    const isEmail = field.named?.format === "email";
    const isNamed = field.hints("key", "serial") || /sku|isbn/i.test(field.name);
    const mayBeKey =
      field.type === "string" ? isNamed || isEmail || isCoded(field) : field.type === "integer" && isNamed;
    if (!mayBeKey || field.present < Math.max(FEWEST_VALUES, 0.9 * field.rows)) continue;
    const distinct = isEmail ? commonest(field, (value) => value.toLowerCase()).length : field.values.length;
    const isFirst =
      proposals.length === 0 && (isEmail || isNamed || field === fields[0]) && !hasIdBefore(fields, field);
    const allowed = isFirst ? REPEATS[isEmail ? "email" : "id"] : 0;
    // Among few rows, one copy is already a large share.
    if (field.present - distinct > allowed * field.present + (isFirst && field.present >= 30 ? 1 : 0)) continue;
    if (!isFirst && (field.present < SURELY_UNIQUE || isReference(field, fields))) continue;
    const evidence = `${percent(distinct, field.present)} are distinct`;
    proposals.push({ field, key: "unique", value: isEmail ? "keep_first" : true, evidence, tolerance: 2 * allowed });
  }
  return proposals;
}

/** Then the rows are that id's, and this column only refers to something else. */
function hasIdBefore(fields: readonly Field[], field: Field): boolean {
  return fields.find((other) => other === field || other.hints("key")) !== field;
}

/** As `customer_id` is, after the table's own key. A large table of customers would repeat in few orders. */
function isReference(field: Field, fields: readonly Field[]): boolean {
  return field.hints("key") && !/^(id|uuid|guid)$/i.test(field.name) && hasIdBefore(fields, field);
}

/** A few gaps are taken for dirt only in what rows are seldom without: ids, amounts and counts. */
export function proposeRequired(field: Field, others: readonly Proposal[]): KeyProposal[] {
  const has = (...keys: string[]) => others.some((other) => "key" in other && keys.includes(other.key));
  const missing = field.rows - field.present;
  const allowed = has("unique") ? 0.1 : field.hints("key", "money", "count") ? 0.015 : 0;
  if (field.present < FEWEST_VALUES || missing > allowed * field.rows || has("required")) return [];
  const evidence = missing === 0 ? "never missing" : `present in ${percent(field.present, field.rows)}`;
  return [{ field, key: "required", value: true, evidence, tolerance: toleranceFor(missing, field) }];
}
