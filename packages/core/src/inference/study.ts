// From a sample to the rules that it suggests. This is pure: nothing here has been tried on the whole source.

import { A_VALUE_OF } from "../values/types.ts";
import { proposeChecks } from "./arithmetic.ts";
import { proposeDependencies } from "./dependencies.ts";
import type { Field } from "./field.ts";
import { proposeCase, proposeKeys, proposeRequired } from "./keys.ts";
import { proposeShape } from "./patterns.ts";
import type { KeyProposal, Proposal } from "./proposal.ts";
import { proposeRange } from "./ranges.ts";
import { proposeValues } from "./sets.ts";
import { percent } from "./tally.ts";

function proposeType(field: Field): KeyProposal[] {
  const { type, format, fits, present } = field;
  const evidence = type === "string" || present === 0 ? "" : `${percent(fits, present)} are ${A_VALUE_OF[type]}`;
  const spelling = format === undefined ? [] : [{ key: "format", value: format, evidence: "how they are spelled" }];
  return [{ key: "type", value: type, evidence }, ...spelling].map((each) => ({ ...each, field, tolerance: 1 }));
}

function proposeContent(field: Field): KeyProposal[] {
  const cased = proposeCase(field);
  const closed = proposeValues(field, cased.length > 0);
  const shape = closed.length > 0 || (cased.length > 0 && !field.named) ? [] : proposeShape(field);
  return [...cased, ...closed, ...shape, ...proposeRange(field)];
}

/** In the order in which a contract lists them. */
export function study(fields: readonly Field[]): Proposal[] {
  const own = new Map(fields.map((field) => [field, proposeContent(field)]));
  const isCoded = (field: Field) =>
    field.named?.format === "uuid" ||
    own.get(field)?.some(({ key, value }) => key === "pattern" && isSerial(value)) === true;
  for (const key of proposeKeys(fields, isCoded)) own.get(key.field)?.unshift(key);
  for (const rule of proposeDependencies(fields, isCoded)) {
    const listsDirt = ({ value }: KeyProposal) => Array.isArray(value) && value.some((item) => rule.strays?.has(item));
    const others = own.get(rule.field)?.filter((other) => !listsDirt(other)) ?? [];
    own.set(rule.field, rule.key === "required" ? [rule, ...others] : [...others, rule]);
  }
  const ofColumns = [...own].flatMap(([field, rules]) => {
    const pii = field.pii ? [{ field, key: "pii", value: true, evidence: field.pii, tolerance: 1 }] : [];
    return [...proposeType(field), ...proposeRequired(field, rules), ...rules, ...pii];
  });
  return [...ofColumns, ...proposeChecks(fields)];
}

/** The pattern of a code such as `ORD-0042`, and not of a time or a measure. */
function isSerial(pattern: KeyProposal["value"]): boolean {
  return /\\d/.test(String(pattern)) && !/[ :]/.test(String(pattern));
}
