import * as decimal from "../values/decimal.ts";
import type { Column, Constraints, Value } from "./model.ts";

export interface Contradiction {
  key: keyof Constraints;
  message: string;
}

/** Pairs of a column's constraints that no value could meet together. */
export function* contradictionsIn({ type, constraints }: Column): Generator<Contradiction> {
  const clash = (first: string, key: keyof Constraints) => ({
    key,
    message: `no value can meet both \`${first}\` and \`${key}\``,
  });
  // Nothing lies between two integers or two dates that are next to each other.
  const step = decimal.of(type === "integer" || type === "date" ? 1 : 0);
  for (const lower of ["min", "gt"] as const) {
    for (const upper of ["max", "lt"] as const) {
      const [low, high] = [constraints[lower], constraints[upper]];
      if (!low || !high) continue;
      const order = decimal.compare(lower === "gt" && upper === "lt" ? decimal.add(low, step) : low, high);
      if (order > 0 || (order === 0 && (lower === "gt" || upper === "lt"))) yield clash(lower, upper);
    }
  }
  const { min_length = 0, max_length = Infinity, values, not_values = [] } = constraints;
  if (min_length > max_length) yield clash("min_length", "max_length");
  const forbidden = new Set(not_values.map(identity));
  if (values?.every((value) => forbidden.has(identity(value)))) yield clash("values", "not_values");
}

function identity(value: Value): string {
  return typeof value === "string" ? value : decimal.print(decimal.reduce(value));
}
