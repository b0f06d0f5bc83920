// Changes a row so that an expression is more likely to come out as wanted, by working back from its root to one
// cell. A move may miss, and none is trusted: the caller reads the expression again.

import type { Value } from "@rowgate/core";
import { type Call, type Expression, nodesOf, type Test } from "@rowgate/core/tree";
import {
  calendarDate,
  type Decimal,
  dayNumber,
  daysInMonth,
  decimal,
  isTime,
  SECONDS_A_DAY,
} from "@rowgate/core/values";
import type { Random } from "../random/random.ts";
import { brokenEmail, typo } from "../spoil.ts";
import { referenceKey } from "./companions.ts";
import type { Draft } from "./draft.ts";
import { columnsIn, isComparison, isDecimal, ORDERS, wholeOf } from "./interpret.ts";
import type { Patterns } from "./patterns.ts";

const LONGEST_TEXT = 100_000;

export class Steering {
  constructor(
    private readonly row: Draft,
    private readonly random: Random,
    private readonly patterns: Patterns,
    /** Numbers may take more places than their columns usually have. That stands out, so it is a last resort. */
    private readonly fine: boolean,
  ) {}

  /** Gives one of the expression's columns another value. */
  redraw(node: Expression, wide = false): void {
    const columns = columnsIn(node);
    if (columns.length === 0) return;
    const index = this.random.pick(columns);
    this.row.set(index, this.row.fields[index].draw(wide));
  }

  /** Towards a division by zero. */
  fail(node: Expression): void {
    const divisions = nodesOf(node).flatMap((part) =>
      part.kind === "call" && /^[/%]$/.test(part.operator) ? part : [],
    );
    if (divisions.length > 0) this.aim(this.random.pick(divisions).operands[1], decimal.ZERO);
  }

  steer(node: Expression, wanted: boolean): void {
    if (node.kind === "literal") return;
    if (node.kind === "column") this.row.set(node.index, decimal.of(Number(wanted)));
    else if (node.kind === "call") this.steerCall(node, wanted);
    else this.steerTest(node, wanted);
  }

  private steerCall(node: Call, wanted: boolean): void {
    const { random } = this;
    const { operator, operands } = node;
    const [a, b, c] = operands;
    if (isComparison(operator)) {
      const orders = [-1, 0, 1].filter((order) => ORDERS[operator].includes(order) === wanted);
      this.arrange(a, b, orders);
    } else if (operator === "not") this.steer(a, !wanted);
    else if (operator === "and" || operator === "or") {
      const sides = (operator === "and") === wanted ? operands : [random.pick(operands)];
      for (const side of sides) this.ensure(side, wanted);
    } else if (operator === "if") {
      if (random.chance(wanted ? 0.1 : 0.5)) this.ensure(a, random.chance(0.5));
      this.steer(this.branch(a, b, c), wanted);
    } else if (operator === "is_null") {
      if (!wanted) this.redraw(a);
      else for (const index of random.shuffled(columnsIn(a)).slice(0, 1)) this.row.set(index, null);
    } else {
      const [whole, part] = [this.row.read(a), this.row.read(b)];
      if (typeof whole !== "string" || typeof part !== "string") this.redraw(node);
      else if (!wanted) this.aim(a, whole.replaceAll(part, typo(part, random)));
      else this.aim(a, operator === "starts_with" ? part + whole : whole + part);
    }
  }

  private ensure(node: Expression, wanted: boolean): void {
    const now = this.row.read(node);
    if (!isDecimal(now) || (now.units !== 0n) !== wanted) this.steer(node, wanted);
  }

  private branch(condition: Expression, then: Expression, otherwise: Expression): Expression {
    const decided = this.row.read(condition);
    return isDecimal(decided) && decided.units !== 0n ? then : otherwise;
  }

  private steerTest(node: Test, wanted: boolean): void {
    const { row, random } = this;
    const [subject] = node.operands;
    if (node.kind === "exists") {
      this.redraw(subject, true);
      const value = subject.kind === "column" ? row.cell(subject.index) : null;
      if (!wanted && value !== null) row.orphan = referenceKey(node, value);
    } else if (!wanted) this.aim(subject, this.nearMiss(subject));
    else if (node.kind === "matches") this.aim(subject, this.patterns.example(node));
    else if (node.list.length > 0) this.aim(subject, random.pick(node.list).value ?? undefined);
  }

  /** A value a little off the one that the expression has. */
  private nearMiss(node: Expression): Value | undefined {
    const { random } = this;
    const value = this.row.read(node);
    if (isDecimal(value)) return decimal.add(value, decimal.of(random.between(-9, 9), value.scale));
    if (typeof value !== "string") return undefined;
    if (value.includes("@")) return brokenEmail(value, random);
    const at = random.below(value.length + 1);
    return random.chance(0.7) ? typo(value, random) : value.slice(0, at) + random.pick([..."_ #?x7"]) + value.slice(at);
  }

  /** Moves one side, so that the left is in one of the orders to the right. */
  private arrange(left: Expression, right: Expression, orders: number[]): void {
    const { row, random } = this;
    const [moved, fixed] = this.byFreedom(left, right);
    const [current, other] = [row.read(moved), row.read(fixed)];
    const order = (random.pick(orders) || random.pick(orders)) * (moved === left ? 1 : -1);
    if (typeof other === "string") {
      this.aim(moved, order === 0 ? other : order > 0 ? typo(other, random) : other.slice(0, -1));
    } else if (isDecimal(other)) {
      const places = moved.type === "decimal" ? Math.min(Math.max(other.scale, 2), 6) : 0;
      const finer = this.fine && moved.type === "decimal" && random.chance(0.3);
      const unit = moved.type === "timestamp" || moved.type === "interval" ? random.pick([1, 60, 3600]) : 1;
      const steps = decimal.of(random.pick([1, random.skewed(1, 30)]) * unit, finer ? places + 2 : places);
      // As far on the new side as it was on the old, so that 35.20 becomes -35.20.
      const mirrored = isDecimal(current) && !finer && random.chance(0.5) && decimal.subtract(current, other);
      const { units, scale } = mirrored && mirrored.units !== 0n ? mirrored : steps;
      const near = order !== 0 && other.scale > 6 ? decimal.round(other, places) : other;
      this.aim(moved, decimal.add(near, { units: (units < 0n ? -units : units) * BigInt(order), scale }));
    } else this.redraw(fixed);
  }

  /** The side to move, then the other. A lone column is mostly the result, and so is the later of two. */
  private byFreedom(a: Expression, b: Expression): [Expression, Expression] {
    const [first, second] = [a, b].map((side) => {
      const last = columnsIn(side).findLast((index) => !this.row.locked.has(index));
      return last === undefined ? -1 : last + (side.kind === "column" ? this.row.fields.length : 0);
    });
    const whim = first >= 0 && second >= 0 && this.random.chance(0.15);
    return first >= second !== whim ? [a, b] : [b, a];
  }

  /** Towards the expression having the value. */
  private aim(node: Expression, target: Value | undefined): void {
    if (target === undefined) this.redraw(node);
    else if (node.kind === "column") {
      const usual = isDecimal(target) && (!this.fine || this.random.chance(0.5));
      this.row.set(node.index, usual ? decimal.round(target, this.row.fields[node.index].places) : target);
    } else if (node.type === "boolean" && isDecimal(target)) this.steer(node, target.units > 0n);
    else if (node.kind === "call") {
      const [a, b, c] = node.operands;
      if (node.operator === "if") this.aim(this.branch(a, b, c), target);
      else if (typeof target === "string") this.aim(a, this.textBefore(node, target));
      else if (/^([-+*/]|add_days|add_seconds)$/.test(node.operator)) this.aimArithmetic(node, target);
      else if (a) this.aim(a, this.valueBefore(node, target));
    }
  }

  private aimArithmetic({ operator, operands: [a, b] }: Call, target: Decimal): void {
    const [moved, fixed] = this.byFreedom(a, b);
    const other = this.row.read(fixed);
    const over = (x: Decimal, y: Decimal) => (y.units === 0n ? undefined : decimal.divide(x, y, 4));
    if (!isDecimal(other)) this.redraw(fixed);
    else if (operator === "*") this.aim(moved, over(target, other));
    else if (operator === "/") this.aim(moved, moved === a ? decimal.multiply(target, other) : over(other, target));
    else if (operator !== "-") this.aim(moved, decimal.subtract(target, other));
    else this.aim(moved, moved === a ? decimal.add(target, other) : decimal.subtract(other, target));
  }

  /** What the first operand must be for the call to give the text. */
  private textBefore({ operator, operands }: Call, target: string): Value | undefined {
    if (operator !== "substring") return operator === "to_text" || operator === "concat" ? undefined : target;
    const [whole, from] = operands.map((operand) => this.row.read(operand));
    if (typeof whole !== "string" || !isDecimal(from)) return undefined;
    const start = Math.max(wholeOf(from) - 1, 0);
    return whole.slice(0, start) + target + whole.slice(start + target.length);
  }

  /** What the first operand must be for the call to give the number. */
  private valueBefore({ operator, operands: [a, b], type }: Call, target: Decimal): Value | undefined {
    const [current, second, whole] = [this.row.read(a), b && this.row.read(b), wholeOf(target)];
    if (typeof current === "string") return whole > LONGEST_TEXT ? undefined : resized(current, Math.max(whole, 1));
    if (!isDecimal(current)) return undefined;
    if (operator === "abs")
      return target.units < 0n ? decimal.ZERO : current.units < 0n ? decimal.negate(target) : target;
    if (operator === "to_date") return decimal.of(whole * SECONDS_A_DAY + this.random.below(SECONDS_A_DAY));
    if (operator === "to_timestamp") return decimal.divide(target, decimal.of(SECONDS_A_DAY), 0);
    if (operator === "%" && isDecimal(second) && second.units !== 0n) {
      return decimal.add(decimal.subtract(current, decimal.remainder(current, second)), target);
    }
    if (operator === "add_months" && isDecimal(second)) {
      return decimal.of(whole - Math.round(wholeOf(second) * 30.44) * (type === "date" ? 1 : SECONDS_A_DAY));
    }
    if (!isTime(a.type)) return target;
    const date = calendarDate(wholeOf(current));
    if (operator === "year" || operator === "month" || operator === "day") date[operator] = whole;
    const { year, month, day } = date;
    const real = year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1;
    return real ? decimal.of(dayNumber(year, month, Math.min(day, daysInMonth(year, month)))) : undefined;
  }
}

function resized(text: string, length: number): string {
  const repeated = [...`${text} `.repeat(Math.ceil(length / (text.length + 1)))].slice(0, length);
  return repeated.join("").replace(/\s$/, "s");
}
