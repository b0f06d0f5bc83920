import { and, count, eq, inArray, lte } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { outbox } from "../database/tables.ts";
import { lineageHeaders } from "../lineage/endpoint.ts";
import { HOUR, MINUTE } from "../time.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { post } from "./post.ts";
import { shownUrl } from "./receivers.ts";

export interface Delivery {
  sent: number;
  waiting: number;
  failures: { url: string; error: string }[];
}

export function enqueue(db: Database, message: { url: string; event: string; body: object }): void {
  db.insert(outbox).values(message).onConflictDoNothing().run();
}

export function countWaiting(db: Database): number {
  return db.select({ waiting: count() }).from(outbox).get()?.waiting ?? 0;
}

/** Sends what waits, in order for each URL. A receiver that is down costs one attempt, and holds up no other. */
export async function sendOutbox(workspace: Workspace, clock: () => number = Date.now): Promise<Delivery> {
  const delivery: Delivery = { sent: 0, waiting: 0, failures: [] };
  const urls = workspace.db.selectDistinct({ url: outbox.url }).from(outbox).all();
  if (urls.length === 0) return delivery;
  await Promise.all(urls.map(({ url }) => sendTo(workspace, url, clock, delivery)));
  return { ...delivery, waiting: countWaiting(workspace.db) };
}

async function sendTo({ db, environment }: Workspace, url: string, clock: () => number, delivery: Delivery) {
  for (let message = take(db, url, clock()); message; message = take(db, url, clock())) {
    const itself = eq(outbox.id, message.id);
    const failure = await post(url, message.body, {
      "idempotency-key": message.event,
      ...lineageHeaders(environment, url),
    });
    if (!failure) {
      db.delete(outbox).where(itself).run();
      delivery.sent++;
      continue;
    }
    // A message that its receiver refuses steps aside, so that it cannot keep the later ones from going.
    const heldUntil = failure.refused ? clock() + HOUR : 0;
    db.update(outbox)
      .set({ heldUntil, attempts: message.attempts + 1, error: failure.error })
      .where(itself)
      .run();
    delivery.failures.push({ url: shownUrl(url), error: failure.error });
    return;
  }
}

/** Holds the oldest message for longer than sending can take, so that one process alone sends it. */
function take(db: Database, url: string, now: number) {
  const oldest = db
    .select({ id: outbox.id })
    .from(outbox)
    .where(and(eq(outbox.url, url), lte(outbox.heldUntil, now)))
    .orderBy(outbox.id)
    .limit(1);
  return db
    .update(outbox)
    .set({ heldUntil: now + MINUTE })
    .where(inArray(outbox.id, oldest))
    .returning()
    .all()
    .at(0);
}

/** For a server, whose answer should not wait for a receiver. What fails stays in the outbox for the next round. */
export function sendSoon(workspace: Workspace): void {
  sendOutbox(workspace).catch(console.error);
}

export function describeFailures({ failures }: Delivery): string[] {
  return failures.map(({ url, error }) => `a message for ${url} waits in the outbox: ${error}`);
}
