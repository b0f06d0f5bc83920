import { type Contract, fieldsOf } from "../contract/model.ts";
import type { Change } from "./change.ts";
import { diffChecks } from "./checks.ts";
import { diffColumns, renamedColumns } from "./columns.ts";
import { diffSettings } from "./settings.ts";

/** What changed in meaning between two versions of a contract, and whom each change can hurt. */
export function diffContracts(old: Contract, now: Contract): Change[] {
  const renamed = renamedColumns(old, now);
  const namesNow = fieldsOf(old).map(({ name }) => renamed.get(name) ?? name);
  const sides = {
    old: { contract: old, names: namesNow },
    now: { contract: now, names: fieldsOf(now).map(({ name }) => name) },
  };
  return [...diffColumns(sides.old, sides.now), ...diffChecks(sides.old, sides.now), ...diffSettings(old, now)];
}
