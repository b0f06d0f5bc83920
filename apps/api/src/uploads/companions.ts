import { type Contract, code, lookupsOf, type Report, tablesOf } from "@rowgate/core";
import { and, eq, isNotNull, not } from "drizzle-orm";
import { Masking } from "../access/masking.ts";
import type { Database } from "../database/connection.ts";
import { runs } from "../database/tables.ts";
import { companionsOf } from "../datasets/companions.ts";
import { Rejection } from "../rejection.ts";
import { NEWEST_FIRST } from "../runs/batches.ts";
import { requireKept } from "../runs/kept-files.ts";
import { isMisdated } from "../runs/misdated.ts";
import { markedPii, requireReport } from "../runs/queries.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Companion } from "./job.ts";

/** Each table that a contract refers to: the latest clean upload of a dataset, and nothing else. */
export function findCompanions({ db, home }: Workspace, contract: Contract, trusted: boolean): Companion[] {
  const datasets = companionsOf(contract);
  return tablesOf(contract).map((table) => {
    const dataset = datasets.get(table) ?? table;
    const run = latestClean(db, dataset);
    if (!run?.cleanFile)
      throw new Rejection(409, {
        field: `with.${table}`,
        message: `the contract reads the dataset ${code(dataset)}, which has no clean upload`,
        hint: `Upload a batch of ${code(dataset)} first.`,
      });
    const report = requireReport(db, run);
    const masking = new Masking(report, markedPii(db, dataset));
    const isWhole = masking.isEmpty || revealsNothing(contract, table, (column) => trusted || !masking.hides(column));
    const only = isWhole ? undefined : unmaskedColumns(report, masking, table);
    return { table, path: requireKept(home, run.id, run.cleanFile), only };
  });
}

/**
 * What a query or a reconciliation finds goes into a report that every viewer reads, whoever sent the batch.
 * A reference shows no value of its table, but would confirm the sender's guess at one.
 */
function revealsNothing(contract: Contract, table: string, mayLookUp: (column: string) => boolean): boolean {
  const rules = contract.rules.filter(({ kind }) => kind !== "row");
  if (tablesOf({ ...contract, rules }).includes(table)) return false;
  return lookupsOf(contract).every(({ node }) => node.table !== table || mayLookUp(node.column));
}

function unmaskedColumns({ columns, dataset }: Report, masking: Masking, table: string): Companion["only"] {
  const unmasked = columns.filter(({ name }) => !masking.hides(name)).map(({ name, type }) => ({ name, type }));
  if (unmasked.length > 0) return unmasked;
  const message = `the contract reads the dataset ${code(dataset)}, all of whose columns are \`pii\``;
  throw new Rejection(403, { field: `with.${table}`, message });
}

export function latestClean(db: Database, dataset: string) {
  return db
    .select()
    .from(runs)
    .where(and(eq(runs.dataset, dataset), isNotNull(runs.cleanFile), eq(runs.repair, false), not(isMisdated)))
    .orderBy(...NEWEST_FIRST)
    .limit(1)
    .get();
}
