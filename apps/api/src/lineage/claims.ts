import { eq } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { lineage } from "../database/tables.ts";

export const NODE_KINDS = ["dataset", "job", "consumer", "file"] as const;

/** A node as its origin names it. The graph works out which of these are the same. */
export interface Mention {
  kind: (typeof NODE_KINDS)[number];
  name: string;
  namespace?: string;
}

/** Data flows `from` one `to` the other. Without a `to`, it only says that the node exists. */
export interface Link {
  from: Mention;
  to?: Mention;
}

export interface ColumnLink {
  from: Mention;
  fromColumn: string;
  to: Mention;
  toColumn: string;
}

export type Claim = typeof lineage.$inferInsert;

export function readClaim(db: Database, origin: string) {
  return db.select().from(lineage).where(eq(lineage.origin, origin)).get();
}

/** Replaces all that the origin said before, so that a link which is gone from it leaves the graph. */
export function saveClaim(db: Database, claim: Claim): void {
  const { origin: _, ...said } = claim;
  db.insert(lineage).values(claim).onConflictDoUpdate({ target: lineage.origin, set: said }).run();
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
