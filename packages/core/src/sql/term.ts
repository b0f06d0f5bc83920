/** An expression as SQL. SQL has no value for "cannot be computed", so that is a null, and a condition beside it. */
export interface Term {
  /** Safe as an operand. */
  sql: string;
  /** True where it cannot be computed, and otherwise false. Most terms have none. */
  fails?: string;
  /** Of a number or an interval, which is a number of seconds. */
  places: number;
  /** Whether its values may be written with fewer places than that. */
  uneven?: boolean;
}

export function anyOf(conditions: readonly (string | undefined)[]): string | undefined {
  const all = [...new Set(conditions)].filter((condition) => condition !== undefined);
  return all.length > 1 ? `(${all.join(" or ")})` : all.at(0);
}

/** A result that is null, or fails, when one of its operands does. */
export function strict(sql: string, operands: readonly Term[], places = 0): Term {
  return {
    sql,
    places,
    fails: anyOf(operands.map(({ fails }) => fails)),
    uneven: operands.some(({ uneven }) => uneven),
  };
}

export function unless(condition: string | undefined, sql: string): string {
  return condition === undefined ? sql : `case when not ${condition} then ${sql} end`;
}

/** `otherwise` also answers for a condition that is unknown. */
export function choice(condition: Term, then: Term, otherwise: Term): Term {
  const pick = (a: string, b: string) => `case when ${condition.sql} then ${a} else ${b} end`;
  const inBranch = (then.fails ?? otherwise.fails) && pick(then.fails ?? "false", otherwise.fails ?? "false");
  return {
    sql: unless(condition.fails, pick(then.sql, otherwise.sql)),
    fails: anyOf([condition.fails, inBranch]),
    places: Math.max(then.places, otherwise.places),
    uneven: then.uneven || otherwise.uneven || then.places !== otherwise.places,
  };
}
