// Finds out, by trying, which of a contract's rules can be kept and which can be broken. The trials have a seed of
// their own, so a contract has the same kinds of defect in every batch.

import { type Contract, code, type DeterminedRule, listed, RowgateError, type UniqueRule } from "@rowgate/core";
import { A_VALUE_OF } from "@rowgate/core/values";
import { type Gap, PERIOD } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { readsTables } from "../output/contract-text.ts";
import { Random } from "../random/random.ts";
import { type Kind, kindOf } from "../truth.ts";
import { type Goal, goalsOf } from "./goals.ts";
import { type Brief, type Order, Workshop } from "./workshop.ts";

/** A kind of defect, and how a row gets it. */
export interface Injection extends Kind {
  order: Order;
}

export interface Survey {
  brief: Brief;
  injections: Injection[];
  /** The rules that the generated contract only warns on. */
  waived: Set<string>;
  gaps: Gap[];
}

export const TRIES = 40;
const TRIAL_ROWS = 12;
/** Enough for groups to form, and for a unique column to run out of small ones. */
const ROWS_FOR_GROUPS = 100;

function trialWorkshop(brief: Brief): Workshop {
  return new Workshop(brief, { rows: 1000, random: Random.from("trial"), dirt: 1, period: PERIOD, serials: [1, 1] });
}

/** Gives up the rules that stand in the way, one by one, until rows come reliably. */
function keepable(brief: Brief, givenUp: Goal[]): Brief {
  const workshop = trialWorkshop(brief);
  for (let row = 0; row < TRIAL_ROWS; row++) {
    workshop.obstacles.clear();
    if (workshop.make({ full: true }, TRIES)) continue;
    const worst = brief.goals.find((goal) => goal === workshop.worstObstacle());
    if (!worst || (worst.isDerived && worst.onFail !== "warn")) {
      throw new RowgateError({ message: `cannot make a row that keeps ${worst ? code(worst.kind) : "the contract"}` });
    }
    givenUp.push(worst);
    return keepable({ ...brief, goals: brief.goals.filter((goal) => goal !== worst) }, givenUp);
  }
  return brief;
}

/** A workshop that has kept some rows, unless it ran out of them. */
function withGroups(brief: Brief): Workshop | undefined {
  const workshop = prime(trialWorkshop(brief));
  for (let row = 0; row < ROWS_FOR_GROUPS; row++) {
    const made = workshop.make({ full: true }, 10 * TRIES);
    if (!made) return undefined;
    workshop.keep(made);
  }
  return workshop;
}

/** Adds each dependency that rows can keep along with the rules before it. */
function withDependencies(brief: Brief, rules: readonly DeterminedRule[]): Brief {
  if (rules.length === 0 || withGroups({ ...brief, dependencies: rules })) return { ...brief, dependencies: rules };
  const kept: DeterminedRule[] = [];
  for (const rule of rules) if (withGroups({ ...brief, dependencies: [...kept, rule] })) kept.push(rule);
  return { ...brief, dependencies: kept };
}

/** Some rows exist before the first defect, so that orphans and bad values cannot use up a small set of values. */
export function prime(workshop: Workshop): Workshop {
  for (let row = 0; row < TRIAL_ROWS; row++) {
    const draft = workshop.make({}, TRIES)?.draft;
    if (!draft) continue;
    workshop.companions.admit((index) => draft.cell(index));
    workshop.dependencies.found(draft);
  }
  return workshop;
}

export function duplicateKind({ id, column, key, keepFirst }: UniqueRule): Kind {
  const names = listed(key.map(({ name }) => code(name)));
  const description = keepFirst
    ? `an earlier row has the same ${names}; the first is kept, and only the later one is bad`
    : `another row has the same ${names}, which makes both bad`;
  const copies = keepFirst ? "later" : "both";
  return { kind: id, column: column ?? (key.length === 1 ? key[0].name : undefined), description, copies };
}

function strayKind({ id, key: [group, own] }: DeterminedRule): Kind {
  const description = `most rows with the same ${code(group.name)} have another ${code(own.name)}`;
  return { kind: id, column: own.name, description };
}

function typeInjections({ contract, format }: Brief): Injection[] {
  return contract.columns.flatMap(({ name, type }, unreadable) => {
    // Any text is a string, and in JSON any value is JSON.
    if (type === "string" || (type === "json" && format === "jsonl")) return [];
    const description = `${code(name)} is not ${A_VALUE_OF[type]}`;
    return { kind: `${name}.type`, column: name, description, order: { unreadable } };
  });
}

export function survey(contract: Contract, format: BatchFormat): Survey {
  const givenUp: Goal[] = [];
  const uniques = contract.rules.filter((rule) => rule.kind === "unique");
  const dependencies = contract.rules.filter((rule) => rule.kind === "determined");
  const ofRows = keepable({ contract, format, goals: goalsOf(contract), uniques, dependencies: [] }, givenUp);
  const brief = withDependencies(ofRows, dependencies);
  const workshop = (brief.dependencies.length > 0 && withGroups(brief)) || prime(trialWorkshop(brief));
  const gaps: Gap[] = [];
  const injections: Injection[] = [];

  const works = (order: Order) => {
    const made = workshop.make(order, TRIES);
    return made && (!order.keyed || workshop.make({ keyed: { ...order.keyed, twin: made } }, TRIES));
  };
  const consider = (defect: Kind, onFail: string, ...orders: Order[]) => {
    const order = onFail === "warn" ? undefined : orders.find((each) => works(each) && works(each));
    if (order) injections.push({ ...kindOf(defect), order });
    else if (onFail === "warn")
      gaps.push({ rule: defect.kind, message: "it only warns, so breaking it makes no row bad" });
    else gaps.push({ rule: defect.kind, message: "no row was found that breaks it" });
  };
  for (const injection of typeInjections(brief)) consider(injection, "quarantine", injection.order);
  for (const goal of brief.goals)
    consider(goal, goal.onFail, ...[true, false].map((alone) => ({ breaks: { goal, alone } })));
  for (const rule of uniques) consider(duplicateKind(rule), rule.onFail, { keyed: { rule } });
  for (const rule of brief.dependencies) consider(strayKind(rule), rule.onFail, { strays: rule });

  const waivers = [
    ...givenUp.map(({ kind, readsClock }) => ({
      rule: kind,
      message: readsClock
        ? "no row was found that keeps it on every day"
        : "no row was found that keeps it and the others",
    })),
    ...dependencies
      .filter((rule) => !brief.dependencies.includes(rule))
      .map(({ id }) => ({ rule: id, message: "too few rows were found that keep it and the others" })),
    ...contract.rules
      .filter((rule) => !["row", "unique", "determined"].includes(rule.kind) && !readsTables(rule))
      .map(({ id }) => ({ rule: id, message: "it is about the whole batch" })),
  ];
  gaps.push(
    ...waivers.map(({ rule, message }) => ({ rule, message: `${message}, so contract.yaml only warns on it` })),
    ...contract.rules
      .filter(readsTables)
      .map(({ id }) => ({ rule: id, message: "it may read tables that are not made, so contract.yaml leaves it out" })),
  );
  return { brief, injections, waived: new Set(waivers.map(({ rule }) => rule)), gaps };
}
