import { code, RowgateError } from "@rowgate/core";
import { count, eq, max } from "drizzle-orm";
import type { ALERT_FORMATS } from "../choices.ts";
import { type Database, writing } from "../database/connection.ts";
import { outbox, receivers } from "../database/tables.ts";
import { isPlainUrl } from "../http/url.ts";

export type AlertFormat = (typeof ALERT_FORMATS)[number];
export type Receiver = typeof receivers.$inferSelect;

export interface NewReceiver {
  url: string;
  /** Told from the URL if it is not given. */
  format?: AlertFormat;
  dataset?: string;
  owner?: string;
}

/** Routes alerts to a URL: those of a dataset, of an owner's datasets, or all. Adding it again changes nothing. */
export function addReceiver(db: Database, wanted: NewReceiver) {
  const url = parseUrl(wanted.url);
  const { dataset = null, owner = null } = wanted;
  const format = wanted.format ?? (url.hostname === "hooks.slack.com" ? "slack" : "webhook");
  return writing(db, (db) => {
    const known = db.select().from(receivers).where(eq(receivers.url, url.href)).all();
    const same = known.find((other) => other.dataset === dataset && other.owner === owner);
    db.update(receivers).set({ format }).where(eq(receivers.url, url.href)).run();
    const receiver = same ?? db.insert(receivers).values({ url: url.href, format, dataset, owner }).returning().get();
    return show(db, { ...receiver, format });
  });
}

function parseUrl(text: string): URL {
  if (isPlainUrl(text)) return new URL(text);
  throw new RowgateError({
    message: "the receiver is not a plain HTTP URL",
    hint: "It starts with https:// or http://, and has no password: put a secret in its path or query, as Slack does.",
  });
}

export function allReceivers(db: Database): Receiver[] {
  return db.select().from(receivers).orderBy(receivers.id).all();
}

export function listReceivers(db: Database) {
  return allReceivers(db).map((receiver) => show(db, receiver));
}

export function requireReceiver(db: Database, id: number): Receiver {
  const receiver = db.select().from(receivers).where(eq(receivers.id, id)).get();
  if (receiver) return receiver;
  throw new RowgateError({ message: `there is no receiver ${id}`, hint: `${code("rowgate alert list")} shows them.` });
}

/** The messages that wait for its URL go too, unless another route has the same URL. */
export function removeReceiver(db: Database, id: number) {
  return writing(db, (db) => {
    const receiver = requireReceiver(db, id);
    const shown = show(db, receiver);
    db.delete(receivers).where(eq(receivers.id, id)).run();
    if (!allReceivers(db).some(({ url }) => url === receiver.url))
      db.delete(outbox).where(eq(outbox.url, receiver.url)).run();
    return shown;
  });
}

/** A webhook's path is its secret, so only the end of it is ever shown. */
export function shownUrl(url: string): string {
  const { origin, pathname, search } = new URL(url);
  const secret = `${pathname}${search}`.slice(1);
  return secret === "" ? origin : `${origin}/…${secret.length >= 16 ? secret.slice(-4) : ""}`;
}

function show(db: Database, receiver: Receiver) {
  const queue = db
    .select({ waiting: count(), error: max(outbox.error) })
    .from(outbox)
    .where(eq(outbox.url, receiver.url))
    .get();
  return { ...receiver, url: shownUrl(receiver.url), waiting: queue?.waiting ?? 0, error: queue?.error ?? null };
}
