// A pattern as a graph of steps, by Thompson's construction.

import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { grouped } from "../wording.ts";

export type Condition = "start" | "end" | "boundary" | "no boundary";

/** `next` has the steps that may follow: after a character if it `takes` one, and otherwise at once. */
export interface Step {
  next: number[];
  takes?: RegExp;
  needs?: Condition;
}

/** Reaching this step at the end of the text is a match. */
export const DONE = 0;

export class Program {
  readonly steps: Step[] = [{ next: [] }];
  readonly first: number;
  /** JavaScript says which characters a class has. Only the order of characters is worked out here. */
  private readonly classes = new Map<string, RegExp>();
  private work = 0;

  /** The pattern has passed `portablePattern`. */
  constructor(pattern: string) {
    const tree = new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: true });
    this.first = this.either(tree.alternatives, DONE);
  }

  private add(step: Step): number {
    return this.steps.push(step) - 1;
  }

  private count(parts: number): void {
    this.work += parts;
    if (this.work > LIMITS.patternSteps) {
      const message = `the pattern has more than ${grouped(LIMITS.patternSteps)} parts, with its repeats written out`;
      throw new RowgateError({ message, hint: "Use `max_length` to limit a length." });
    }
  }

  private either(alternatives: AST.Alternative[], then: number): number {
    this.count(alternatives.length - 1);
    const firsts = alternatives.map(({ elements }) =>
      elements.reduceRight((next, one) => this.element(one, next), then),
    );
    return firsts.length === 1 ? firsts[0] : this.add({ next: firsts });
  }

  private element(node: AST.Element, then: number): number {
    this.count(1);
    if (node.type === "Group" || node.type === "CapturingGroup") return this.either(node.alternatives, then);
    if (node.type === "Quantifier") return this.repeat(node, then);
    if (node.type === "Assertion") return this.add({ next: [then], needs: conditionOf(node) });
    const takes = this.classes.get(node.raw) ?? new RegExp(node.raw, "u");
    this.classes.set(node.raw, takes);
    return this.add({ next: [then], takes });
  }

  private repeat({ element, min, max }: AST.Quantifier, then: number): number {
    let first = then;
    if (max === Number.POSITIVE_INFINITY) {
      first = this.add({ next: [then] });
      this.steps[first].next.push(this.element(element, first));
    } else for (let copy = min; copy < max; copy++) first = this.add({ next: [then, this.element(element, first)] });
    for (let copy = 0; copy < min; copy++) first = this.element(element, first);
    return first;
  }
}

function conditionOf(node: AST.Assertion): Condition {
  if (node.kind === "start" || node.kind === "end") return node.kind;
  if (node.kind === "word") return node.negate ? "no boundary" : "boundary";
  throw new TypeError(`${node.raw} is not portable`);
}
