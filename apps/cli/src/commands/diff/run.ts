import { type Change, code, RowgateError } from "@rowgate/core";
import { diffTable, pairTables } from "@rowgate/core/diff";
import { warnOfIdleSkips } from "../../chosen-contract.ts";
import { EXIT } from "../../exit-status.ts";
import { type Annotation, printAnnotated } from "../../terminal/annotations.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { warn } from "../../terminal/output.ts";
import { printableJson } from "../../terminal/printable.ts";
import type { DiffFlags } from "./command.ts";
import { consumersOf } from "./consumers.ts";
import { summarize } from "./summary.ts";
import { readVersion, type Version, versionsOf } from "./versions.ts";

export async function run(first: string, second: string, { json, server, ...choice }: DiffFlags): Promise<void> {
  const [before, after] = versionsOf(first, second);
  const [old, now] = [before, after].map(readVersion);
  // The branch that adds a contract must be able to pass its own build.
  const isNew = !old && before.path === after.path;
  if (!now || (!old && !isNew)) throw new RowgateError({ message: lacking(now ? before : after) });
  if (isNew) warn(`${lacking(before)}, so the contract is new. If it was moved, write ${code(`${first}:OLD_PATH`)}.`);
  const pairs = pairTables(old, now, choice);
  warnOfIdleSkips(choice, ...pairs.flatMap(({ old, now }) => [old ?? [], now ?? []].flat()));

  const tables = pairs.map((pair) => ({ ...pair, changes: old ? diffTable(pair, pairs.length > 1) : [] }));
  const changes = tables.flatMap((table) => table.changes);
  const breaking = changes.some((change) => change.breaks_consumers);
  const changed = tables.filter((table) => table.changes.length > 0);
  const consumers = await consumersOf(changed, server);
  const result = { dataset: pairs.length > 1 ? after.path : pairs[0].label, breaking, changes, consumers };
  if (breaking) process.exitCode = EXIT.failed;
  const output = json ? printableJson(result) : summarize(result, coloursOf(process.stdout));
  printAnnotated(output, json, () => changes.flatMap((change) => annotationOf(change, after.path)));
}

function lacking({ revision = "", path }: Version): string {
  return `${code(revision)} has no file ${path}`;
}

function annotationOf({ subject, message, breaks_consumers, rejects_data }: Change, file: string): Annotation[] {
  if (breaks_consumers) return [{ level: "error", title: `${subject} can break a consumer`, message, file }];
  return rejects_data ? [{ level: "warning", title: `${subject} can reject data that passed`, message, file }] : [];
}
