import type { Action, Column, Constraints, Contract, Value } from "../contract/model.ts";
import { toSearch } from "../translation/odcs/patterns.ts";
import * as decimal from "../values/decimal.ts";
import { isNumber } from "../values/types.ts";
import { printValue } from "../vector/print.ts";
import { code, counted, listed, shorten } from "../wording.ts";
import { type Change, change, DIFFERENT, type Effect, effectOf, gainOf, LOOSER, STRICTER, without } from "./change.ts";
import { diffAction, enforced } from "./side.ts";

type Actions = ReadonlyMap<string, Action>;
type Key = keyof Constraints;

interface Finding {
  message: string;
  effect: Effect;
}

/** A promise of a column. Its keys are the ways to write it, and the strictest that is given counts. */
interface Aspect {
  keys: Key[];
  compare(was: Column, is: Column): Finding[];
}

export function actionsOf({ rules }: Contract): Actions {
  return new Map(rules.map(({ id, onFail }) => [id, onFail]));
}

const ASPECTS: Aspect[] = [
  { keys: ["required"], compare: (was, is) => presence(was, is, "required") },
  { keys: ["unique"], compare: uniqueness },
  { keys: ["values"], compare: (was, is) => listing(was, is, "values") },
  { keys: ["not_values"], compare: (was, is) => listing(was, is, "not_values") },
  { keys: ["min", "gt"], compare: (was, is) => bound(was, is, ["min", "gt"], -1) },
  { keys: ["max", "lt"], compare: (was, is) => bound(was, is, ["max", "lt"], 1) },
  { keys: ["min_length"], compare: (was, is) => count(was, is, "min_length", -1) },
  { keys: ["max_length"], compare: (was, is) => count(was, is, "max_length", 1) },
  { keys: ["scale"], compare: (was, is) => count(was, is, "scale", 1) },
];

export function diffConstraints(was: Column, is: Column, actions: { old: Actions; now: Actions }): Change[] {
  const known = ASPECTS.flatMap(({ keys }) => keys);
  // A rule with no order of its own, such as a pattern, is either the same or different.
  const others = without(Object.keys({ ...was.constraints, ...is.constraints }), known);
  const aspects = [...ASPECTS, ...others.map((key) => ({ keys: [key], compare: () => unordered(was, is, key) }))];
  return aspects.flatMap(({ keys, compare }) => {
    const keyOf = ({ constraints }: Column) => keys.find((key) => key in constraints);
    const [old, now] = [actions.old.get(`${was.name}.${keyOf(was)}`), actions.now.get(`${is.name}.${keyOf(is)}`)];
    const id = `${is.name}.${keyOf(is) ?? keyOf(was)}`;
    const changes = compare(was, is).map(({ message, effect }) => change(id, message, enforced(effect, old, now)));
    return [...changes, ...diffAction(id, old, now)];
  });
}

function presence(was: Column, is: Column, key: "required" | "unique"): Finding[] {
  if (!was.constraints[key] === !is.constraints[key]) return [];
  return [
    is.constraints[key]
      ? { message: `it is now ${key}`, effect: STRICTER }
      : { message: `it is no longer ${key}`, effect: LOOSER },
  ];
}

function uniqueness(was: Column, is: Column): Finding[] {
  const [old, now] = [was.constraints.unique, is.constraints.unique];
  if (!old || !now || old === now) return presence(was, is, "unique");
  return [
    now === true
      ? { message: "the first copy is no longer kept", effect: STRICTER }
      : { message: "the first copy is now kept", effect: {} },
  ];
}

function show(value: Value, { type }: Column): string {
  return typeof value === "string" ? JSON.stringify(value) : printValue(decimal.reduce(value), type);
}

function listing(was: Column, is: Column, key: "values" | "not_values"): Finding[] {
  const [old, now] = [was, is].map((column) => column.constraints[key]?.map((value) => show(value, column)));
  const some = (values: string[]) =>
    was.pii || is.pii ? counted(values.length, "value") : listed(values.map(shorten));
  if (key === "values" && old && !now) return [{ message: "any value is now allowed", effect: LOOSER }];
  if (key === "values" && now && !old) return [{ message: `it now allows only ${some(now)}`, effect: STRICTER }];
  const [added, removed] = [without(now ?? [], old ?? []), without(old ?? [], now ?? [])];
  const [allowed, refused] = key === "values" ? [added, removed] : [removed, added];
  return [
    ...(allowed.length > 0 ? [{ message: `it now allows ${some(allowed)}`, effect: LOOSER }] : []),
    ...(refused.length > 0 ? [{ message: `it no longer allows ${some(refused)}`, effect: STRICTER }] : []),
  ];
}

const BOUND_WORDS = { min: "at least", gt: "more than", max: "at most", lt: "less than" };

/** `outward` is the direction in which the range widens. */
function bound(was: Column, is: Column, keys: (keyof typeof BOUND_WORDS)[], outward: 1 | -1): Finding[] {
  const edgesOf = (column: Column) =>
    keys.flatMap((key) => {
      const limit = column.constraints[key];
      if (!limit) return [];
      // Among whole numbers and dates, `gt: 0` is `min: 1`.
      const steps = key === keys[1] && (column.type === "integer" || column.type === "date");
      const at = steps ? decimal.add(limit, decimal.of(-outward)) : limit;
      return { at, isOpen: key === keys[1] && !steps, words: `${BOUND_WORDS[key]} ${show(limit, column)}` };
    });
  type Edge = ReturnType<typeof edgesOf>[number];
  const wider = (old: Edge, now: Edge) =>
    outward * decimal.compare(now.at, old.at) || Number(old.isOpen) - Number(now.isOpen);
  const [old, now] = [was, is].map((column) =>
    edgesOf(column)
      .sort((a, b) => wider(b, a))
      .at(0),
  );
  const isComparable = was.type === is.type || (isNumber(was.type) && isNumber(is.type));
  if (old && now && !isComparable) return [{ message: moved(old.words, now.words), effect: DIFFERENT }];
  const gain = gainOf(old, now, wider);
  return gain === 0 ? [] : [{ message: moved(old?.words, now?.words), effect: effectOf(gain) }];
}

function count(was: Column, is: Column, key: "min_length" | "max_length" | "scale", outward: 1 | -1): Finding[] {
  const [old, now] = [was.constraints[key], is.constraints[key]];
  const gain = gainOf(old, now, (from, to) => outward * (to - from));
  return gain === 0 ? [] : [{ message: moved(old?.toString(), now?.toString()), effect: effectOf(gain) }];
}

function unordered(was: Column, is: Column, key: string): Finding[] {
  const [old, now] = [was, is].map(({ constraints }) => {
    const value = Object.entries(constraints).find(([other]) => other === key)?.[1];
    return typeof value === "object" ? Object.values(value).join(".") : value?.toString();
  });
  // A pattern must match the whole value, so anchors around it say nothing.
  if (old === now || (key === "pattern" && old && now && toSearch(old) === toSearch(now))) return [];
  const effect = { breaks: old !== undefined, rejects: now !== undefined };
  return [{ message: moved(old && code(shorten(old)), now && code(shorten(now))), effect }];
}

function moved(old: string | undefined, now: string | undefined): string {
  if (now === undefined) return `the rule is removed, and was ${old}`;
  return old === undefined ? `the rule is new: ${now}` : `it is ${now}, and was ${old}`;
}
