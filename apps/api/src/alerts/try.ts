import type { Database } from "../database/connection.ts";
import { readAddress } from "../workspace/address.ts";
import { testAlert } from "./alert.ts";
import { post } from "./post.ts";
import { allReceivers, requireReceiver, shownUrl } from "./receivers.ts";
import { bodyOf } from "./slack.ts";

/** Sends a test to one receiver, or to all. It does not go through the outbox, so the answer is the receiver's own. */
export function tryReceivers(db: Database, id: number | undefined, now: number) {
  const chosen = id === undefined ? allReceivers(db) : [requireReceiver(db, id)];
  const tries = chosen.map(async ({ id, url, format, dataset, owner }) => {
    const failure = await post(url, bodyOf(testAlert(dataset, owner, readAddress(db), now), format), {});
    return { id, url: shownUrl(url), delivered: !failure, error: failure?.error ?? null };
  });
  return Promise.all(tries);
}
