import { type Change, code, RowgateError } from "@rowgate/core";
import { diffContracts } from "@rowgate/core/diff";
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
  const [old, now] = [await readVersion(before, choice), await readVersion(after, choice)];
  // The branch that adds a contract must be able to pass its own build.
  const isNew = !old && before.path === after.path;
  if (!now || (!old && !isNew)) throw new RowgateError({ message: lacking(now ? before : after) });
  if (isNew) warn(`${lacking(before)}, so the contract is new. If it was moved, write ${code(`${first}:OLD_PATH`)}.`);
  warnOfIdleSkips(choice, now, old ?? now);

  const changes = old ? diffContracts(old, now) : [];
  const breaking = changes.some((change) => change.breaks_consumers);
  const consumers = old && changes.length > 0 ? await consumersOf(old, now, server) : [];
  const result = { dataset: now.dataset, breaking, changes, consumers };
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
