import { numberIn } from "../expression/build.ts";
import type { Call, Comparison, Expression, Literal, Test } from "../expression/tree.ts";
import { Hashed } from "../keys/hashed.ts";
import type { KeyTable } from "../keys/key-table.ts";
import { lookUp, tableOf } from "../keys/look-up.ts";
import { Automaton } from "../matching/automaton.ts";
import { SECONDS_A_DAY } from "../values/calendar.ts";
import type { Decimal } from "../values/decimal.ts";
import * as decimal from "../values/decimal.ts";
import { isText } from "../values/types.ts";
import { recase } from "./letter-case.ts";
import * as logic from "./logic-kernels.ts";
import * as number from "./number-kernels.ts";
import { printAll, printerFor } from "./print.ts";
import * as text from "./text-kernels.ts";
import * as time from "./time-kernels.ts";
import {
  FALSE,
  MISSING,
  Numbers,
  statesFor,
  type TextStore,
  Texts,
  TRUE,
  type Truths,
  type Vector,
  wordsOf,
} from "./vectors.ts";
import { trim } from "./white-space.ts";

/** What a tree's leaves stand for. */
export interface Environment {
  store: TextStore;
  capacity: number;
  columns: readonly Vector[];
  now: Decimal;
  /** The keys of a companion table that an `exists` node asks about. */
  keysFor(node: Expression): KeyTable;
}

type Step = (count: number) => void;

const { LESS, EQUAL, GREATER } = number;
const ORDERS: Record<Comparison, number> = {
  "=": EQUAL,
  "<>": LESS | GREATER,
  "<": LESS,
  "<=": LESS | EQUAL,
  ">": GREATER,
  ">=": GREATER | EQUAL,
};

const TEXT_TESTS = {
  contains: (whole: string, part: string) => whole.includes(part),
  starts_with: (whole: string, part: string) => whole.startsWith(part),
  ends_with: (whole: string, part: string) => whole.endsWith(part),
};

/**
 * Turns trees into a list of steps, each one loop over a chunk. Asking for a tree's vector adds its steps,
 * once however many trees share it, and `run` fills every vector asked for.
 */
export class Evaluator {
  private readonly steps: Step[] = [];
  private readonly knownNumbers = new Map<Expression, Numbers>();
  private readonly knownTexts = new Map<Expression, Texts>();
  private readonly knownTruths = new Map<Expression, Truths>();
  private readonly knownHashes = new Map<Vector, Hashed>();

  constructor(private readonly environment: Environment) {}

  run(count: number): void {
    for (const step of this.steps) step(count);
  }

  values(node: Expression): Vector {
    return isText(node.type) ? this.texts(node) : this.numbers(node);
  }

  numbers(node: Expression): Numbers {
    const column = this.columnOf(node);
    if (column instanceof Numbers) return column;
    return this.once(this.knownNumbers, node, () => new Numbers(this.environment.capacity), this.numberStep);
  }

  texts(node: Expression): Texts {
    const column = this.columnOf(node);
    if (column instanceof Texts) return column;
    const { store, capacity } = this.environment;
    return this.once(this.knownTexts, node, () => new Texts(store, capacity), this.textStep);
  }

  truths(node: Expression): Truths {
    return this.once(this.knownTruths, node, () => statesFor(this.environment.capacity), this.truthStep);
  }

  /** The vector is one of this evaluator's, or is filled before it runs. */
  hashed(vector: Vector): Hashed {
    const found = this.knownHashes.get(vector);
    if (found) return found;
    const hashed = new Hashed(vector);
    this.steps.push((count) => hashed.fill(count));
    this.knownHashes.set(vector, hashed);
    return hashed;
  }

  private columnOf(node: Expression): Vector | undefined {
    return node.kind === "column" ? this.environment.columns[node.index] : undefined;
  }

  private once<V>(
    known: Map<Expression, V>,
    node: Expression,
    make: () => V,
    plan: (node: Expression, out: V) => Step,
  ) {
    const found = known.get(node);
    if (found) return found;
    const out = make();
    this.steps.push(plan.call(this, node, out));
    known.set(node, out);
    return out;
  }

  private numberStep(node: Expression, out: Numbers): Step {
    if (node.type === "null") return (count) => out.state.fill(MISSING, 0, count);
    if (node.kind === "literal") return constant(out, numberOf(node));
    if (node.kind === "call" && node.type !== "boolean") return this.calculation(node, out);
    const truths = this.truths(node);
    return (count) => logic.booleansOf(out, truths, count);
  }

  private calculation(node: Call, out: Numbers): Step {
    const { operator, operands } = node;
    if (operator === "now") return constant(out, this.environment.now);
    if (operator === "length") {
      const texts = this.texts(operands[0]);
      return (count) => text.length(out, texts, count);
    }
    if (operator === "if") {
      const [condition, then, otherwise] = [
        this.truths(operands[0]),
        this.numbers(operands[1]),
        this.numbers(operands[2]),
      ];
      return (count) => logic.chooseValues(out, condition, then, otherwise, count);
    }
    const [a, b] = operands.map((operand) => this.numbers(operand));
    switch (operator) {
      case "+":
      case "-":
        return (count) => number.add(out, a, b, count, operator === "+" ? 1 : -1);
      case "*":
        return (count) => number.multiply(out, a, b, count);
      case "/":
        return (count) => number.divide(out, a, b, count);
      case "%":
        return (count) => number.remainder(out, a, b, count);
      case "abs":
        return (count) => number.absolute(out, a, undefined, count);
      case "floor":
        return (count) => number.floor(out, a, count);
      case "round": {
        const places = numberIn(operands[1]) ?? 0;
        return (count) => number.round(out, a, undefined, count, places);
      }
      default:
        return this.timeCalculation(node, out, a, b);
    }
  }

  private timeCalculation({ operator, operands, type }: Call, out: Numbers, a: Numbers, b: Numbers): Step {
    const unitsADay = type === "date" ? 1 : SECONDS_A_DAY;
    const move = (by: Numbers, count: number) => {
      number.add(out, a, by, count, 1);
      time.keepInCalendar(out, unitsADay, count);
    };
    switch (operator) {
      case "add_days":
      case "add_seconds":
        return (count) => move(b, count);
      case "add_months": {
        const span = new Numbers(this.environment.capacity);
        const months = numberIn(operands[1]) ?? 0;
        return (count) => {
          time.spanOfMonths(span, a, unitsADay, months, count);
          move(span, count);
        };
      }
      case "to_timestamp":
      case "seconds": {
        const factor = new Numbers(this.environment.capacity);
        number.fill(factor, decimal.of(operator === "seconds" ? 1 : SECONDS_A_DAY));
        return (count) => number.multiply(out, a, factor, count);
      }
      case "to_date":
        return (count) => time.toDate(out, a, count);
      case "year":
      case "month":
      case "day":
        return (count) => time.datePart(out, a, operator, count);
      default:
        throw new TypeError(`${operator} gives no number`);
    }
  }

  private textStep(node: Expression, out: Texts): Step {
    if (node.kind === "literal" && typeof node.value === "string") return constantText(out, node.value);
    if (node.kind !== "call" || node.type === "null") return (count) => out.state.fill(MISSING, 0, count);
    const { operator, operands } = node;
    switch (operator) {
      case "lower":
      case "upper":
      case "title":
        return alteredCopy(out, this.texts(operands[0]), (count) => recase(out, operator, count));
      case "trim":
        return alteredCopy(out, this.texts(operands[0]), (count) => trim(out, count));
      case "concat": {
        const [a, b] = operands.map((operand) => this.texts(operand));
        return (count) => text.concatenate(out, a, b, count);
      }
      case "substring": {
        const [a, from, size] = [this.texts(operands[0]), this.numbers(operands[1]), this.numbers(operands[2])];
        return (count) => text.substring(out, a, from, size, count);
      }
      case "replace":
        return text.onStrings(
          out.state,
          operands.map((operand) => this.texts(operand)),
          (row, [whole, part, by]) => out.set(row, part === "" ? whole : whole.split(part).join(by)),
        );
      case "to_text": {
        const [values, print] = [this.numbers(operands[0]), printerFor(operands[0].type)];
        return (count) => printAll(out, values, print, count);
      }
      case "if": {
        const [condition, then, otherwise] = [
          this.truths(operands[0]),
          this.texts(operands[1]),
          this.texts(operands[2]),
        ];
        return (count) => logic.chooseValues(out, condition, then, otherwise, count);
      }
      default:
        throw new TypeError(`${operator} gives no text`);
    }
  }

  private truthStep(node: Expression, out: Truths): Step {
    if (node.kind === "column" || node.kind === "literal" || node.type === "null") {
      const booleans = this.numbers(node);
      return (count) => logic.truthsOf(out, booleans, count);
    }
    if (node.kind !== "call") return this.test(node, out);
    const { operator, operands } = node;
    switch (operator) {
      case "=":
      case "<>":
      case "<":
      case "<=":
      case ">":
      case ">=":
        return this.comparison(out, operands, ORDERS[operator]);
      case "is_null": {
        const [words, state] = [wordsOf(out), wordsOf(this.values(operands[0]).state)];
        return (count) => logic.isNull(words, state, count);
      }
      case "contains":
      case "starts_with":
      case "ends_with":
        return text.onStrings(
          out,
          operands.map((operand) => this.texts(operand)),
          (row, [whole, part]) => {
            out[row] = TEXT_TESTS[operator](whole, part) ? TRUE : FALSE;
          },
        );
      default:
        return this.connective(node, out);
    }
  }

  private connective({ operator, operands }: Call, out: Truths): Step {
    const [a, b, c] = operands.map((operand) => this.truths(operand));
    if (operator === "not") {
      const [words, operand] = [wordsOf(out), wordsOf(a)];
      return (count) => logic.not(words, operand, count);
    }
    if (operator === "if") return (count) => logic.chooseTruths(out, a, b, c, count);
    if (operator !== "and" && operator !== "or") throw new TypeError(`${operator} gives no truth`);
    return (count) => logic.connect(out, a, b, operator === "or" ? TRUE : FALSE, count);
  }

  private comparison(out: Truths, operands: Expression[], accepted: number): Step {
    if (operands.some(({ type }) => isText(type))) {
      const [a, b] = operands.map((operand) => this.texts(operand));
      return (count) => text.compare(out, a, b, accepted, count);
    }
    const [a, b] = operands.map((operand) => this.numbers(operand));
    return (count) => number.compare(out, a, b, accepted, count);
  }

  private test(node: Test, out: Truths): Step {
    const [subject] = node.operands;
    if (node.kind === "matches") {
      const [texts, automaton] = [this.texts(subject), new Automaton(node.pattern)];
      return (count) => automaton.match(out, texts, count);
    }
    const keys = node.kind === "in" ? tableOf(node.list.map(valueIn)) : this.environment.keysFor(node);
    return lookUp(out, this.hashed(this.values(subject)), keys);
  }
}

function numberOf({ value }: Literal): Decimal {
  if (value === null || typeof value === "string") throw new TypeError("the literal is no number");
  return value;
}

function constant(out: Numbers, value: Decimal): Step {
  number.fill(out, value);
  return () => {};
}

/** The store is emptied for each chunk, so the text goes into it each time. */
function constantText(out: Texts, value: string): Step {
  return (count) => {
    out.set(0, value);
    out.start.fill(out.start[0], 0, count);
    out.end.fill(out.end[0], 0, count);
  };
}

function alteredCopy(out: Texts, from: Texts, alter: Step): Step {
  return (count) => {
    for (let row = 0; row < count; row++) out.copy(row, from);
    alter(count);
  };
}

function valueIn(literal: Literal): string | Decimal {
  return typeof literal.value === "string" ? literal.value : numberOf(literal);
}
