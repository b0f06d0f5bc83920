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

interface Candidate {
  field: Field;
  isEmail: boolean;
  repeats: number;
}

function candidateOf(field: Field, isCoded: boolean): Candidate[] {
  const isEmail = field.named?.format === "email";
  const isNamed = field.hints("key", "serial");
  const mayBeKey = field.type === "string" ? isNamed || isEmail || isCoded : field.type === "integer" && isNamed;
  if (!mayBeKey || field.present < Math.max(FEWEST_VALUES, 0.9 * field.rows)) return [];
  const distinct = isEmail ? commonest(field, (value) => value.toLowerCase()).length : field.values.length;
  const repeats = field.present - distinct;
  // Among few rows, one copy is already a large share.
  const allowed = REPEATS[isEmail ? "email" : "id"] * field.present + (field.present >= 30 ? 1 : 0);
  return repeats <= allowed ? [{ field, isEmail, repeats }] : [];
}

/** A table has one key that may be dirty. Any other column must show no repeat in many rows. */
export function proposeKeys(fields: readonly Field[], isCoded: (field: Field) => boolean): KeyProposal[] {
  const candidates = fields.flatMap((field) => candidateOf(field, isCoded(field)));
  const hasIds = fields.some(({ hints }) => hints("key"));
  const mayLead = ({ field, isEmail }: Candidate) =>
    field.hints("key") || field === fields[0] || (!hasIds && (isEmail || field.hints("serial")));
  // A reference such as `customer_id` may happen not to repeat, and the table's own key tends to come first.
  const main = candidates.find(({ field }) => /^(id|uuid|guid)$/i.test(field.name)) ?? candidates.find(mayLead);
  const isAlsoKey = ({ field, repeats }: Candidate) =>
    repeats === 0 && field.present >= SURELY_UNIQUE && (field === fields[0] || !field.hints("key"));
  return candidates
    .filter((candidate) => candidate === main || isAlsoKey(candidate))
    .map((candidate) => {
      const { field, isEmail, repeats } = candidate;
      const evidence = `${percent(field.present - repeats, field.present)} are distinct`;
      const tolerance = candidate === main ? 2 * (REPEATS[isEmail ? "email" : "id"] + 1 / field.rows) : 0;
      return { field, key: "unique", value: isEmail ? "keep_first" : true, evidence, tolerance };
    });
}

/** A few gaps are taken for dirt only in what rows are seldom without: ids, amounts and counts. */
export function proposeRequired(field: Field, others: readonly Proposal[]): KeyProposal[] {
  const has = (...keys: string[]) => others.some((other) => "key" in other && keys.includes(other.key));
  const missing = field.rows - field.present;
  const allowed = has("unique") ? 0.04 : field.hints("key", "money", "count") ? 0.015 : 0;
  if (field.present < FEWEST_VALUES || missing > allowed * field.rows || has("required")) return [];
  const evidence = missing === 0 ? "never missing" : `present in ${percent(field.present, field.rows)}`;
  return [{ field, key: "required", value: true, evidence, tolerance: toleranceFor(missing, field) }];
}
