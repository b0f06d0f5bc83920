// A check may say just what a column's key says, as a dbt test does once it is given a name.

import type { Constraints, Contract, MetricRule, Rule } from "../contract/model.ts";
import type { Expression } from "../expression/tree.ts";

/** The contract with each such check as that key, so that moving a promise is not taken for dropping it. */
export function foldChecks(contract: Contract, other: Contract): Contract {
  // A check that the other version has in a longer form is best compared with that.
  const longer = new Set(other.rules.filter((rule) => isCheck(rule) && !keyOf(rule)).map(({ id }) => id));
  const columns = [...contract.columns];
  const rules = joinRanges(contract.rules, other.rules).map((rule): Rule => {
    const found = isCheck(rule) && !longer.has(rule.id) ? keyOf(rule) : undefined;
    if (found?.subject.kind !== "column") return rule;
    const { index } = found.subject;
    const [column, [key]] = [columns[index], Object.keys(found.constraints)];
    if (key in column.constraints) return rule;
    columns[index] = { ...column, constraints: { ...column.constraints, ...found.constraints } };
    return { ...rule, id: `${column.name}.${key}`, column: column.name };
  });
  return { ...contract, columns, rules };
}

/** Two checks with one end each become one, where the other version has them so. ODCS has no other way to say a range. */
function joinRanges(rules: readonly Rule[], others: readonly Rule[]): readonly Rule[] {
  const subjectOf = ({ measure, over, vsAverage, onFail }: MetricRule) =>
    JSON.stringify([measure, over, vsAverage, onFail]);
  const metricsOf = (some: readonly Rule[]) => some.filter((rule) => rule.kind === "metric");
  let joined = rules;
  for (const range of metricsOf(others).filter(({ min, max }) => min && max)) {
    const alike = metricsOf(joined).filter((rule) => subjectOf(rule) === subjectOf(range));
    const [lower, upper] = [alike.find(({ max }) => !max), alike.find(({ min }) => !min)];
    if (!lower || !upper || alike.some(({ id, min, max }) => id === range.id && min && max)) continue;
    const whole = { ...(upper.id === range.id ? upper : lower), min: lower.min, max: upper.max };
    joined = joined.flatMap((rule) => (rule === upper ? [] : rule === lower ? whole : rule));
  }
  return joined;
}

const isCheck = ({ column }: Rule) => column === undefined;

function keyOf(rule: Rule): { subject: Expression; constraints: Constraints } | undefined {
  if (rule.kind === "unique" && rule.key.length === 1 && !rule.where) {
    return { subject: rule.key[0].value, constraints: { unique: rule.keepFirst ? "keep_first" : true } };
  }
  if (rule.kind !== "row") return undefined;
  const { holds } = rule;
  const denied = holds.kind === "call" && holds.operator === "not" ? holds.operands[0] : undefined;
  if (denied?.kind === "call" && denied.operator === "is_null") {
    return { subject: denied.operands[0], constraints: { required: true } };
  }
  const test = denied ?? holds;
  if (test.kind !== "in") return undefined;
  const values = test.list.flatMap(({ value }) => value ?? []);
  // A null in the list makes the check unknown where it would be false.
  if (values.length < test.list.length) return undefined;
  return { subject: test.operands[0], constraints: denied ? { not_values: values } : { values } };
}
