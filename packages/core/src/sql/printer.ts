// Prints the trees that the vector engine evaluates. Like it, this knows no rule by name.

import { numberIn } from "../expression/build.ts";
import type { Call, Expression, Literal, Test } from "../expression/tree.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { isNumber, isText, type ValueType } from "../values/types.ts";
import type { LetterCase } from "../vector/letter-case.ts";
import { printValue } from "../vector/print.ts";
import { type Dialect, Inexpressible } from "./dialect.ts";
import { Arithmetic } from "./numbers.ts";
import { anyOf, choice, strict, type Term, unless } from "./term.ts";

/** What a tree's leaves stand for. */
export interface Scope {
  columns: readonly Term[];
  now: Decimal;
  /** A query of the values that an `exists` node asks about, with no null. */
  keysFor(node: Extract<Test, { kind: "exists" }>): string;
}

export const MICROSECOND_PLACES = 6;
/** SQL repeats what a tree shares, so its length can double with each level. */
const LONGEST = 200_000;

export class Printer {
  /** Conditions under which some row's result would not be the vector engine's. */
  readonly doubts = new Set<string>();
  private readonly numbers: Arithmetic;
  private readonly known = new Map<Expression, Term>();

  constructor(
    private readonly dialect: Dialect,
    private readonly scope: Scope,
  ) {
    this.numbers = new Arithmetic(dialect);
  }

  print(node: Expression): Term {
    const term = this.known.get(node) ?? this.termOf(node);
    if (term.sql.length + (term.fails?.length ?? 0) > LONGEST) throw new Inexpressible("an expression is too long");
    this.known.set(node, term);
    return term;
  }

  private termOf(node: Expression): Term {
    if (node.kind === "column") return this.scope.columns[node.index];
    if (node.kind === "literal") return this.literal(node);
    if (node.type === "null") return this.literal({ type: "null", value: null });
    const operands = node.operands.map((operand) => this.print(operand));
    return node.kind === "call" ? this.call(node, operands) : this.test(node, operands[0]);
  }

  private literal({ type, value }: Pick<Literal, "type" | "value">): Term {
    if (value === null) return { sql: "null", places: 0 };
    if (typeof value === "string") return { sql: this.dialect.text(value), places: 0 };
    const text = printValue(value, type);
    if (type === "boolean") return { sql: text, places: 0 };
    if (type === "date") return { sql: `date '${text}'`, places: 0 };
    if (type === "timestamp") {
      if (decimal.reduce(value).scale > MICROSECOND_PLACES)
        throw new Inexpressible(`${text} is finer than SQL's times`);
      return {
        sql: `${this.dialect.types.timestamp} '${text.slice(0, -1).replace("T", " ")}'`,
        places: 0,
        uneven: true,
      };
    }
    if (text.replace(/\D/g, "").length > this.dialect.precision) throw new Inexpressible(`${text} has too many digits`);
    return { sql: value.units < 0n ? `(${text})` : text, places: value.scale };
  }

  private test(node: Test, subject: Term): Term {
    const { sql } = subject;
    if (node.kind === "matches") return strict(this.dialect.matches(sql, node.pattern), [subject]);
    if (node.kind === "in" && node.list.length > 0) {
      return strict(`(${sql} in (${node.list.map((item) => this.literal(item).sql).join(", ")}))`, [subject]);
    }
    // Among no values at all, SQL is sure that it does not find even a null.
    const found = node.kind === "exists" ? `${sql} in (${this.scope.keysFor(node)})` : "false";
    return strict(`case when ${sql} is not null then ${found} end`, [subject]);
  }

  private call(node: Call, operands: Term[]): Term {
    const { operator } = node;
    const [a, b, c] = operands;
    switch (operator) {
      case "=":
      case "<>":
      case "<":
      case "<=":
      case ">":
      case ">=":
        return strict(`(${a.sql} ${operator} ${b.sql})`, operands);
      case "not":
        return strict(`(not ${a.sql})`, operands);
      case "is_null":
        return strict(unless(a.fails, `(${a.sql} is null)`), operands);
      case "and":
      case "or": {
        // One decisive side hides an error on the other.
        const { sql, fails } = strict(`(${a.sql} ${operator} ${b.sql})`, operands);
        return { sql, places: 0, fails: fails && `(${sql} is null and ${fails})` };
      }
      case "if": {
        const [then, otherwise] = b.places === c.places ? [b, c] : this.numbers.align(b, c);
        return choice(a, then, otherwise);
      }
      default:
        return this.onTimes(node, operands) ?? this.onNumbers(node, operands) ?? this.onTexts(node, operands);
    }
  }

  private onNumbers({ operator, operands: [, second] }: Call, [a, b]: Term[]): Term | undefined {
    const { numbers } = this;
    switch (operator) {
      case "+":
      case "-":
        return numbers.add(a, operator, b);
      case "*":
        return numbers.multiply(a, b);
      case "/":
        return numbers.divide(a, b);
      case "%":
        return numbers.remainder(a, b);
      case "abs":
        return { ...a, sql: `abs(${a.sql})` };
      case "round":
        return numbers.round(a, numberIn(second) ?? 0);
      case "floor":
        return numbers.floor(a);
      case "seconds":
        return a;
      default:
        return undefined;
    }
  }

  private onTimes({ operator, type, operands: nodes }: Call, operands: Term[]): Term | undefined {
    const { dialect, numbers } = this;
    const { toMicroseconds, types } = dialect;
    const [a, b] = operands;
    switch (operator) {
      case "now":
        return this.literal({ type, value: this.scope.now });
      case "-": {
        if (nodes[0].type === "date") return strict(dialect.daysBetween(a.sql, b.sql), operands);
        if (nodes[0].type !== "timestamp") return undefined;
        const between = numbers.fromUnits(`${toMicroseconds(a.sql)} - ${toMicroseconds(b.sql)}`, MICROSECOND_PLACES);
        return { ...strict(between, operands, MICROSECOND_PLACES), uneven: true };
      }
      case "to_date":
        return { sql: `cast(${a.sql} as date)`, fails: a.fails, places: 0 };
      case "to_timestamp":
        return strict(`cast(${a.sql} as ${types.timestamp})`, operands);
      case "year":
      case "month":
      case "day":
        return strict(`${operator}(${a.sql})`, operands);
      case "add_days":
        return this.inCalendar(dialect.addDays(a.sql, b.sql), operands);
      case "add_months": {
        const moved = dialect.addMonths(a.sql, b.sql);
        return this.inCalendar(type === "date" ? `cast(${moved} as date)` : moved, operands);
      }
      case "add_seconds": {
        if (b.places > MICROSECOND_PLACES) throw new Inexpressible("an interval is finer than SQL's times");
        const by = `cast(${numbers.units(b, MICROSECOND_PLACES - b.places)} as ${types.integer})`;
        const moved = this.inCalendar(dialect.fromMicroseconds(`${toMicroseconds(a.sql)} + ${by}`), operands);
        return { ...moved, uneven: true };
      }
      default:
        return undefined;
    }
  }

  private inCalendar(moved: string, operands: Term[]): Term {
    const outside = `coalesce(year(${moved}) not between 1 and 9999, false)`;
    const term = strict(unless(outside, moved), operands);
    return { ...term, fails: anyOf([term.fails, outside]) };
  }

  private onTexts({ operator, operands: nodes }: Call, operands: Term[]): Term {
    const { dialect } = this;
    const [a, b, c] = operands.map(({ sql }) => sql);
    const result = (sql: string) => ({ ...strict(sql, operands), uneven: false });
    switch (operator) {
      case "lower":
      case "upper":
      case "title":
        return result(this.recase(a, operator));
      case "trim":
        return result(dialect.trim(a));
      case "length":
        return result(`length(${a})`);
      case "concat":
        return result(`(${a} || ${b})`);
      case "replace":
        return result(`replace(${a}, ${b}, ${c})`);
      case "substring": {
        // A start before the text uses up some of the length, where SQL might count it from the end.
        const [from, size] = [b, c].map((number) => `cast(${number} as ${dialect.types.integer})`);
        const start = atLeast(1, from);
        return result(`substring(${a}, ${start}, ${atLeast(0, `${from} + ${size} - ${start}`)})`);
      }
      case "contains":
      case "starts_with":
      case "ends_with":
        return result(dialect.search(operator, a, b));
      case "to_text":
        if (operands[0].uneven)
          throw new Inexpressible("a value is joined to text with as many places as it came with");
        return result(spell(dialect, operands[0], nodes[0].type));
      default:
        throw new TypeError(`${operator} has no SQL`);
    }
  }

  private recase(text: string, to: LetterCase): string {
    if (this.dialect.mayMiscase) this.doubts.add(this.dialect.mayMiscase(text));
    return this.dialect.recase(text, to);
  }
}

/** As clean output does. */
export function spell(dialect: Dialect, term: Term, type: ValueType): string {
  if (isText(type)) return term.sql;
  const text = `cast(${(isNumber(type) ? new Arithmetic(dialect).widen(term) : term).sql} as ${dialect.types.text})`;
  return type === "timestamp" ? `(replace(${text}, ' ', 'T') || 'Z')` : text;
}

/** `greatest` would pass over a null. */
function atLeast(least: number, sql: string): string {
  return `case when ${sql} < ${least} then ${least} else ${sql} end`;
}
