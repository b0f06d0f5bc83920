import { eq } from "drizzle-orm";
import { USUAL_PORT } from "../choices.ts";
import type { Database } from "../database/connection.ts";
import { settings } from "../database/tables.ts";

/** Where people reach this workspace's server, for the links in alerts: the address that it last had. */
export function readAddress(db: Database): string {
  return db.select().from(settings).where(eq(settings.key, "address")).get()?.value ?? `http://127.0.0.1:${USUAL_PORT}`;
}

export function saveAddress(db: Database, value: string): void {
  db.insert(settings)
    .values({ key: "address", value })
    .onConflictDoUpdate({ target: settings.key, set: { value } })
    .run();
}
