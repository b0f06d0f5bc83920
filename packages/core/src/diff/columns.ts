import { type Column, type Contract, type Derived, fieldsOf } from "../contract/model.ts";
import { looseName, nearest } from "../names.ts";
import { code, listed } from "../wording.ts";
import { type Change, change, DIFFERENT, effectOf, LOOSER, STRICTER, without } from "./change.ts";
import { actionsOf, diffConstraints } from "./constraints.ts";
import { diffAction, meaningOf, type Side } from "./side.ts";

type Field = Column | Derived;

/** Past this many, names that merely look alike are not paired. */
const MOST_GUESSES = 100;

/** The new name of each column that has gone: one that has it as an alias, is spelt much like it, or has its place. */
export function renamedColumns(old: Contract, now: Contract): Map<string, string> {
  const [before, after] = [fieldsOf(old), fieldsOf(now)];
  const namesOf = (fields: Field[]) => fields.map(({ name }) => name);
  const gone = new Set(without(namesOf(before), namesOf(after)));
  const come = new Set(without(namesOf(after), namesOf(before)));
  const byHeader = new Map(now.columns.flatMap((column) => headersOf(column).map((header) => [header, column.name])));
  const guesses: ((field: Field, index: number) => string | undefined)[] = [
    ({ name }) => byHeader.get(looseName(name)),
    ({ name }) => (come.size <= MOST_GUESSES ? nearest(name, come, 0.3) : undefined),
    ({ type }, index) => (before.length === after.length && after[index].type === type ? after[index].name : undefined),
  ];
  const renamed = new Map<string, string>();
  for (const guess of guesses) {
    for (const [index, field] of before.entries()) {
      const name = gone.has(field.name) ? guess(field, index) : undefined;
      if (name === undefined || !come.delete(name)) continue;
      gone.delete(field.name);
      renamed.set(field.name, name);
    }
  }
  return renamed;
}

function headersOf({ name, aliases }: Column): string[] {
  return [name, ...aliases].map(looseName);
}

export function diffColumns(old: Side, now: Side): Change[] {
  const before = new Map(fieldsOf(old.contract).map((field, index) => [old.names[index], field]));
  const after = new Map(fieldsOf(now.contract).map((field) => [field.name, field]));
  const actions = { old: actionsOf(old.contract), now: actionsOf(now.contract) };
  const changes = [...before].flatMap(([name, was]): Change[] => {
    const is = after.get(name);
    if (!is) {
      const rejects = "constraints" in was && now.contract.extraColumns === "block";
      return [change(was.name, "the column is removed", { breaks: true, rejects })];
    }
    const own =
      "constraints" in was && "constraints" in is
        ? [...diffReading(was, is), ...diffConstraints(was, is, actions)]
        : diffValue(was, is, old, now);
    return [...diffIdentity(was, is), ...own];
  });
  for (const [name, field] of after) {
    if (before.has(name)) continue;
    const isNeeded = "constraints" in field && !field.mayBeAbsent;
    changes.push(
      change(name, `the column is new${isNeeded ? ", and a batch must have it" : ""}`, { rejects: isNeeded }),
    );
  }
  const order = (names: string[]) => JSON.stringify(names.filter((name) => before.has(name) && after.has(name)));
  if (order(old.names) !== order(now.names)) changes.push(change("columns", "they are in another order"));
  return changes;
}

function diffIdentity(was: Field, is: Field): Change[] {
  const changes = [];
  if (was.name !== is.name) {
    const rejects = "aliases" in is && !headersOf(is).includes(looseName(was.name));
    changes.push(change(was.name, `the column is renamed to ${code(is.name)}`, { breaks: true, rejects }));
  }
  if (was.type !== is.type) {
    const widens = ["integer decimal", "date timestamp"].includes(`${was.type} ${is.type}`) || is.type === "string";
    changes.push(change(is.name, `its type is ${is.type}, and was ${was.type}`, { breaks: true, rejects: !widens }));
  }
  if (was.pii !== is.pii) changes.push(change(is.name, `it is ${is.pii ? "now" : "no longer"} \`pii\``));
  return changes;
}

function diffValue(was: Field, is: Field, old: Side, now: Side): Change[] {
  if ("constraints" in was) return [change(is.name, "it is derived, and came from the source", LOOSER)];
  if ("constraints" in is) return [change(is.name, "it comes from the source, and was derived", DIFFERENT)];
  const action = diffAction(`${is.name}.derive`, was.onFail, is.onFail);
  if (meaningOf(was.value, old) === meaningOf(is.value, now)) return action;
  return [change(is.name, `it is ${code(is.source)}, and was ${code(was.source)}`, LOOSER), ...action];
}

function diffReading(was: Column, is: Column): Change[] {
  const changes: Change[] = [];
  const note = (key: string, message: string, effect = {}) =>
    changes.push(change(`${is.name}.${key}`, message, effect));
  const moved = (old = "not set", now = "not set") => `it is ${now}, and was ${old}`;
  if (was.mayBeAbsent !== is.mayBeAbsent) {
    note(
      "may_be_absent",
      is.mayBeAbsent ? "a batch may now lack it" : "a batch must now have it",
      effectOf(is.mayBeAbsent ? 1 : -1),
    );
  }
  // Clean rows have one spelling, whichever the source has.
  if (was.format !== is.format && was.type === is.type) note("format", moved(was.format, is.format), STRICTER);
  if (was.normalize !== is.normalize) note("normalize", moved(was.normalize, is.normalize), DIFFERENT);
  if (was.trim !== is.trim) note("trim", moved(String(was.trim), String(is.trim)), is.trim ? {} : DIFFERENT);
  const [lost, gained] = [
    without(was.aliases, [is.name, ...is.aliases]),
    without(is.aliases, [was.name, ...was.aliases]),
  ];
  if (lost.length > 0) note("aliases", `it is no longer found as ${listed(lost.map(code), "or")}`, STRICTER);
  if (gained.length > 0) note("aliases", `it is also found as ${listed(gained.map(code), "or")}`);
  if (was.description !== is.description) note("description", "it is reworded");
  return is.type === "string" ? changes : [...changes, ...diffAction(`${is.name}.type`, was.onBadType, is.onBadType)];
}
