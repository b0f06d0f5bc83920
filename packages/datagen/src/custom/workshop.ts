import type { Contract, DeterminedRule, UniqueRule } from "@rowgate/core";
import { columnsOf, type Expression } from "@rowgate/core/tree";
import { type Decimal, dayNumber, decimal, SECONDS_A_DAY } from "@rowgate/core/values";
import type { BatchSettings } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { Pools } from "../random/pools.ts";
import type { Random } from "../random/random.ts";
import { Companions } from "./companions.ts";
import { Dependencies } from "./dependencies.ts";
import { Draft } from "./draft.ts";
import { type Field, fieldsFor } from "./field.ts";
import { type Goal, readsClock } from "./goals.ts";
import { FAILED, is, keyOf } from "./interpret.ts";
import { Patterns } from "./patterns.ts";
import { SeenKeys } from "./seen-keys.ts";
import { Steering } from "./steering.ts";

/** The rules that rows are made to keep. */
export interface Brief {
  contract: Contract;
  format: BatchFormat;
  goals: readonly Goal[];
  uniques: readonly UniqueRule[];
  dependencies: readonly DeterminedRule[];
}

/** What a row is to be like, besides keeping the rules. */
export interface Order {
  /** The rule that it breaks. Unless `alone`, it may break others too. */
  breaks?: { goal: Goal; alone: boolean };
  /** The column whose cell is not of its type. */
  unreadable?: number;
  /** The rule under which it has a key, and the row whose key that is. */
  keyed?: { rule: UniqueRule; twin?: Made };
  /** The rule under which it disagrees with its group. */
  strays?: DeterminedRule;
  /** No value is left out at random. */
  full?: boolean;
}

export interface Made {
  draft: Draft;
  broken: Goal[];
  /** Its key under each unique rule that compares it. */
  keys: Map<UniqueRule, string>;
}

type Obstacle = Goal | UniqueRule | DeterminedRule;

const PASSES = 6;
const MOVES = 6;
const PLAIN_TRIES = 4;
const MISSING_SHARE = 0.04;
const LATER_DAYS = [dayNumber(2031, 7, 19) + 0.5, dayNumber(2200, 3, 11)];

/** Makes rows to order, by drawing likely values and steering them until the rules come out as asked. */
export class Workshop {
  readonly companions: Companions;
  readonly dependencies: Dependencies;
  /** How often each rule has stood in the way of a row. */
  readonly obstacles = new Map<Obstacle, number>();
  private readonly fields: Field[];
  private readonly random: Random;
  private readonly patterns: Patterns;
  private readonly seen: SeenKeys;
  private readonly keyColumns: Set<number>;
  /** A row's verdict must be the same whenever it is checked. */
  private readonly clocks: Decimal[];

  constructor(
    private readonly brief: Brief,
    settings: BatchSettings,
  ) {
    this.random = settings.random;
    this.fields = fieldsFor(brief.contract, { ...settings, pools: new Pools(settings.random) });
    this.companions = new Companions(this.fields);
    this.dependencies = new Dependencies(brief.dependencies, settings.random);
    this.patterns = new Patterns(settings.random);
    this.seen = new SeenKeys(settings.rows * brief.uniques.length);
    this.keyColumns = new Set(columnsOf(...brief.uniques.flatMap(({ key }) => key.map(({ value }) => value))));
    this.clocks = [settings.period[1] + 1, ...LATER_DAYS].map((day) => decimal.of(day * SECONDS_A_DAY));
  }

  /** The row is not yet part of the batch: see `keep`. */
  make(order: Order, tries: number): Made | undefined {
    for (let attempt = 0; attempt < tries; attempt++) {
      const draft = this.start(order, attempt);
      const made = draft && this.shape(draft, order, attempt >= PLAIN_TRIES) && this.inspect(draft, order);
      if (made && this.votesAsOrdered(made, order) && this.hasFreeKeys(made, order, attempt >= tries / 2)) return made;
    }
    return undefined;
  }

  keep({ draft, keys }: Made): void {
    for (const [{ id }, key] of keys) this.seen.add(this.seen.placeOf(id + key));
    this.companions.admit((index) => draft.cell(index), draft.orphan);
    this.dependencies.count(draft);
  }

  private start({ unreadable, keyed, strays, full }: Order, attempt: number): Draft | undefined {
    const draft = new Draft(this.fields, this.companions, this.clocks[0]);
    for (const [index, { column, draw }] of this.fields.entries()) {
      const leftOut = !full && !column.constraints.required && this.random.chance(MISSING_SHARE);
      if (!leftOut) draft.set(index, draw(attempt > 1 && this.keyColumns.has(index)));
    }
    if (keyed?.twin) {
      const { key, where } = keyed.rule;
      for (const index of columnsOf(...key.map(({ value }) => value), ...(where ? [where] : []))) {
        draft.values[index] = keyed.twin.draft.values[index];
        draft.locked.add(index);
      }
    }
    // Later attempts keep the group that was drawn, since a unique key or a rule to be broken may need a new one.
    if (!this.dependencies.arrange(draft, { joins: attempt < 2, strays })) return undefined;
    if (unreadable === undefined) return draft;
    const text = this.fields[unreadable].unreadable();
    if (text === undefined) return undefined;
    draft.set(unreadable, null);
    draft.locked.add(unreadable);
    draft.unreadable = { index: unreadable, text };
    return draft;
  }

  /** Passes over the rules until none needs a move. */
  private shape(draft: Draft, { breaks, keyed }: Order, fine: boolean): boolean {
    const steering = new Steering(draft, this.random, this.patterns, fine);
    if (keyed?.rule.where && !keyed.twin) steering.steer(keyed.rule.where, true);
    for (let pass = 0; pass < PASSES; pass++) {
      const kept = this.brief.goals.filter((goal) => goal !== breaks?.goal && (pass === 0 || breaks?.alone !== false));
      const moved = kept.filter((goal) => this.pursue(goal, false, draft, steering));
      if (breaks && this.pursue(breaks.goal, true, draft, steering)) moved.push(breaks.goal);
      if (moved.length === 0) return true;
      if (pass === PASSES - 1) for (const goal of moved) this.blame(goal);
    }
    return false;
  }

  /** Whether the rule needed any move. */
  private pursue(goal: Goal, toBreak: boolean, draft: Draft, steering: Steering): boolean {
    let moves = 0;
    for (; moves < MOVES && this.isBroken(goal, draft) !== toBreak; moves++) {
      // What is too late for the last clock is so for good, and what is in time for the first stays so.
      draft.now = this.clocks[toBreak ? this.random.below(this.clocks.length) : 0];
      if (goal.isDerived && toBreak) steering.fail(goal.holds);
      else if (goal.isDerived || (moves > 0 && this.random.chance(0.25))) steering.redraw(goal.holds);
      else steering.steer(goal.holds, !toBreak);
    }
    return moves > 0;
  }

  /** Nothing, if the answer depends on the clock. A rule that reads an unreadable cell is not evaluated. */
  private isBroken({ holds, columns, readsClock }: Goal, draft: Draft): boolean | undefined {
    if (draft.unreadable && columns.includes(draft.unreadable.index)) return false;
    const verdicts = this.readings(holds, draft, readsClock).map((result) => result === FAILED || is(result, false));
    return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
  }

  private readings(node: Expression, draft: Draft, atEachClock: boolean) {
    if (!atEachClock) return [draft.read(node)];
    return this.clocks.map((now) => Object.assign(draft, { now }).read(node));
  }

  private inspect(draft: Draft, { breaks }: Order): Made | undefined {
    // A row with no values is a blank line, which is no record.
    if (this.brief.format === "csv" && !draft.unreadable && draft.values.every((value) => value === null)) return;
    const unsure = breaks?.alone === false ? this.brief.goals : [];
    if (unsure.some((goal) => this.isBroken(goal, draft) === undefined)) return undefined;
    const broken = breaks?.alone ? [breaks.goal] : unsure.filter((goal) => this.isBroken(goal, draft));
    const keys = new Map<UniqueRule, string>();
    for (const rule of this.brief.uniques) {
      const scopes = rule.where ? this.readings(rule.where, draft, readsClock(rule.where)) : [];
      const compared = scopes.filter((scope) => is(scope, true)).length;
      const parts = rule.key.map(({ value }) => draft.read(value));
      if (scopes.includes(FAILED) || (compared > 0 && compared < scopes.length)) return undefined;
      const texts = parts.map((part) => (part === null || part === FAILED ? null : keyOf(part)));
      if (compared === scopes.length && texts.some((text) => text !== null)) keys.set(rule, JSON.stringify(texts));
    }
    return { draft, broken, keys };
  }

  private votesAsOrdered({ draft }: Made, { strays, keyed }: Order): boolean {
    const objector = this.dependencies.objectorTo(draft, { strays, twin: keyed?.twin?.draft });
    if (objector) this.blame(objector);
    return !objector;
  }

  /** A twin shares the one key, or if `lenient` any others that it must. */
  private hasFreeKeys({ keys }: Made, { keyed }: Order, lenient: boolean): boolean {
    if (keyed && !keys.has(keyed.rule)) return false;
    return [...keys].every(([rule, key]) => {
      if (keyed?.twin?.keys.get(rule) === key) return lenient || rule === keyed.rule;
      if (keyed?.twin && rule === keyed.rule) return false;
      const taken = this.seen.has(this.seen.placeOf(rule.id + key));
      if (taken) this.blame(rule);
      return !taken;
    });
  }

  private blame(rule: Obstacle): void {
    this.obstacles.set(rule, (this.obstacles.get(rule) ?? 0) + 1);
  }

  /** The rule that has stood in the way most, and of equals the last. */
  worstObstacle(): Obstacle | undefined {
    return [...this.obstacles].sort((a, b) => a[1] - b[1]).at(-1)?.[0];
  }
}
