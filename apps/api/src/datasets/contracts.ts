import { type Contract, code, listed, suggest } from "@rowgate/core";
import { and, desc, eq, max } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { contracts, datasets } from "../database/tables.ts";
import { claimContract } from "../lineage/from-runs.ts";
import { Rejection } from "../rejection.ts";
import { iso } from "../time.ts";
import { withoutPasswords } from "./passwords.ts";
import type { ContractVersion } from "./schema.ts";

export type DatasetRow = typeof datasets.$inferSelect;

export function findDataset(db: Database, name: string): DatasetRow | undefined {
  return db.select().from(datasets).where(eq(datasets.name, name)).get();
}

export function requireDataset(db: Database, name: string): DatasetRow {
  const dataset = findDataset(db, name);
  if (dataset) return dataset;
  const names = db.select({ name: datasets.name }).from(datasets).all();
  const hint = suggest(
    name,
    names.map((row) => row.name),
  );
  throw new Rejection(404, { message: `there is no dataset ${code(name)}`, hint });
}

export function ensureDataset(db: Database, name: string, owner?: string): DatasetRow {
  return findDataset(db, name) ?? db.insert(datasets).values({ name, owner, settings: {}, pii: [] }).returning().get();
}

function findVersion(db: Database, contract: Contract): number | undefined {
  return db
    .select({ version: contracts.version })
    .from(contracts)
    .where(and(eq(contracts.dataset, contract.dataset), eq(contracts.text, withoutPasswords(contract.text))))
    .orderBy(desc(contracts.version))
    .get()?.version;
}

function addVersion(db: Database, { dataset, text }: Contract, now: number): number {
  const last = db
    .select({ version: max(contracts.version) })
    .from(contracts)
    .where(eq(contracts.dataset, dataset));
  const version = (last.get()?.version ?? 0) + 1;
  db.insert(contracts)
    .values({ dataset, version, savedAt: now, text: withoutPasswords(text) })
    .run();
  return version;
}

/** The version that a run used. Pipelines that take turns with two contracts make two versions, and no more. */
export function versionOf(db: Database, contract: Contract, now: number): number {
  return findVersion(db, contract) ?? addVersion(db, contract, now);
}

export interface Saving {
  now: number;
  /** Whether the sender may see `pii` values, and so may stop a column from being masked. */
  trusted: boolean;
}

/** Makes a contract the dataset's current one. Going back to an earlier text is a new version too. */
export function saveContract(db: Database, contract: Contract, saving: Saving): { version: number; created: boolean } {
  if (!saving.trusted) requireMarks(db, contract);
  const dataset = ensureDataset(db, contract.dataset);
  const known = findVersion(db, contract);
  const version =
    known !== undefined && known === dataset.contractVersion ? known : addVersion(db, contract, saving.now);
  adoptContract(db, dataset, contract, version, saving);
  return { version, created: version !== known };
}

export function adoptContract(db: Database, dataset: DatasetRow, contract: Contract, version: number, saving: Saving) {
  const { owner = null, description = null, monitors, sla } = contract;
  const declared = piiNamesOf(contract);
  const pii = saving.trusted ? declared : [...new Set([...dataset.pii, ...declared])];
  db.update(datasets)
    .set({
      owner,
      description: description && withoutPasswords(description),
      contractVersion: version,
      settings: { monitors, sla },
      pii,
    })
    .where(eq(datasets.name, dataset.name))
    .run();
  claimContract(db, contract, saving.now);
}

/** With their aliases, under which another contract could declare the same values. */
function piiNamesOf({ columns, derived }: Contract): string[] {
  return [
    ...columns.flatMap(({ pii, name, aliases }) => (pii ? [name, ...aliases] : [])),
    ...derived.flatMap(({ pii, name }) => (pii ? [name] : [])),
  ];
}

/**
 * Refuses a contract that has lost one of the dataset's `pii` marks. Masking goes by name, so it could not follow
 * the values that such a contract copies into a derived column or a query's result.
 */
export function requireMarks(db: Database, contract: Contract): void {
  const declared = piiNamesOf(contract);
  const lost = findDataset(db, contract.dataset)?.pii.filter((name) => !declared.includes(name)) ?? [];
  if (lost.length === 0) return;
  throw new Rejection(403, {
    field: "columns",
    message: `the contract does not mark ${listed(lost.map(code))} as \`pii\`, as an earlier one did`,
    hint: "Put the mark back, or have an admin set the contract.",
  });
}

/** The current one, unless a version is named. */
export function readContractVersion(db: Database, name: string, version?: number): ContractVersion {
  const wanted = version ?? requireDataset(db, name).contractVersion ?? 0;
  const row = db
    .select()
    .from(contracts)
    .where(and(eq(contracts.dataset, name), eq(contracts.version, wanted)))
    .get();
  if (row) return showVersion(row);
  throw new Rejection(404, {
    message: `dataset ${code(name)} has no contract${version === undefined ? "" : ` of version ${version}`}`,
    hint: `Send one with PUT /api/datasets/${name}/contract.`,
  });
}

export function showVersion({ dataset, version, savedAt, text }: typeof contracts.$inferSelect): ContractVersion {
  return { dataset, version, saved_at: iso(savedAt), text };
}
