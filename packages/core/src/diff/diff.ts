import { type Contract, fieldsOf } from "../contract/model.ts";
import { type Change, change, LOOSER } from "./change.ts";
import { diffChecks } from "./checks.ts";
import { diffColumns, renamedColumns } from "./columns.ts";
import { foldChecks } from "./fold.ts";
import { diffSettings } from "./settings.ts";
import type { Pair } from "./tables.ts";

export { type ContractFile, type Pair, pairTables } from "./tables.ts";

/** What changed in meaning between two versions of a contract, and whom each change can hurt. */
export function diffContracts(before: Contract, after: Contract): Change[] {
  const [old, now] = [foldChecks(before, after), foldChecks(after, before)];
  const renamed = renamedColumns(old, now);
  const namesNow = fieldsOf(old).map(({ name }) => renamed.get(name) ?? name);
  const sides = {
    old: { contract: old, names: namesNow },
    now: { contract: now, names: fieldsOf(now).map(({ name }) => name) },
  };
  return [...diffColumns(sides.old, sides.now), ...diffChecks(sides.old, sides.now), ...diffSettings(old, now)];
}

/** `isAmongMany` puts the table's name before each subject. */
export function diffTable({ label, old, now }: Pair, isAmongMany: boolean): Change[] {
  if (!old || !now) return [old ? change(label, "the table is removed", LOOSER) : change(label, "the table is new")];
  return diffContracts(old, now).map((each) => (isAmongMany ? { ...each, subject: `${label}.${each.subject}` } : each));
}
