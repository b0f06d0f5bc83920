import { A_VALUE_OF, type ColumnType } from "../values/types.ts";
import { code } from "../wording.ts";
import type { Batch, ColumnSummary, Profile } from "./batch.ts";
import type { Finding, SchemaChange } from "./finding.ts";
import { latest, PROFILES_READ } from "./history.ts";
import { byHeader, findRenames, kindOf } from "./renames.ts";
import type { Monitor } from "./settings.ts";

/** A finding for each change since the batch before. It observes the number of columns. */
export function judgeSchema(history: readonly Batch[], batch: Batch, monitor: Monitor): Finding[] {
  // A change that blocks must go on blocking until it is undone or marked as expected.
  const stands = (past: Batch) => monitor.action !== "block" || past.published || past.expected?.includes("schema");
  const profiles = latest(monitor.action === "block" ? history.filter(stands) : history, batch.at, PROFILES_READ)
    .flatMap(({ profile }) => profile ?? [])
    .filter(({ header }) => header.length > 0);
  const [before, after] = [profiles.at(-1), batch.profile];
  if (!before || !after?.header.length) return [];

  const changes = schemaChanges(before, after).filter(({ column }) => !monitor.ignore.includes(column));
  if (changes.length === 0) return [];
  const headers = monitor.action === "block" ? [] : profiles.map(({ header }) => new Set(header));
  return changes
    .filter(({ kind, column }) => !((kind === "added" || kind === "removed") && comesAndGoes(column, headers)))
    .map((change) => ({
      signal: "schema",
      column: change.column,
      observed: after.header.length,
      expected: { low: before.header.length, high: before.header.length },
      message: describeChange(change),
      change,
    }));
}

export function schemaChanges(before: Profile, after: Profile): SchemaChange[] {
  const [oldNames, newNames] = [new Set(before.header), new Set(after.header)];
  const removed = [...oldNames].filter((name) => !newNames.has(name));
  const added = [...newNames].filter((name) => !oldNames.has(name));
  const renames = findRenames(before, after, removed, added);
  const renamed = new Set(renames.values());
  const [was, now] = [byHeader(before), byHeader(after)];

  const changes: SchemaChange[] = [];
  for (const column of newNames) {
    const from = renames.get(column);
    if (from !== undefined) changes.push({ kind: "renamed", column, from });
    else if (!oldNames.has(column)) changes.push({ kind: "added", column });

    const [old, current] = [was.get(from ?? column), now.get(column)];
    // A column that enters the contract, or is declared anew, has not changed at its source.
    if (!old || !current || old.origin !== current.origin || old.type !== current.type) continue;
    const [oldType, newType] = [typeOfValues(old, before.rows), typeOfValues(current, after.rows)];
    if (oldType && newType && (kindOf(old) !== kindOf(current) || (oldType === "other") !== (newType === "other")))
      changes.push({ kind: "retyped", column, from: oldType, to: newType });
  }
  for (const column of removed) if (!renamed.has(column)) changes.push({ kind: "removed", column });
  return changes;
}

/** `other` when most values are not of the declared type. A handful of values shows nothing. */
function typeOfValues(column: ColumnSummary, rows: number): ColumnType | "other" | undefined {
  const values = rows - column.nulls;
  if (values < 5) return undefined;
  return column.invalid > values / 2 ? "other" : (column.looks_like ?? column.type);
}

/** An optional key of JSON records is in some batches and not in others. */
function comesAndGoes(column: string, headers: Set<string>[]): boolean {
  return headers.filter((header, i) => i > 0 && header.has(column) !== headers[i - 1].has(column)).length >= 3;
}

function describeChange(change: SchemaChange): string {
  const column = code(change.column);
  switch (change.kind) {
    case "added":
      return `Column ${column} is new.`;
    case "removed":
      return `Column ${column} is gone.`;
    case "renamed":
      return `Column ${code(change.from)} was renamed to ${column}.`;
    case "retyped": {
      const [from, to] = [change.from, change.to].map((type) =>
        type === "other" ? "something else" : A_VALUE_OF[type],
      );
      return `A value of ${column} used to be ${from}, and is now ${to}.`;
    }
  }
}
