import { pMap } from "../libraries/folder.ts";

const AT_ONCE = 16;

/** After a failure it starts no more, and waits for those under way, whose files are about to be removed. */
export async function eachAtOnce<Item>(items: Iterable<Item>, act: (item: Item) => Promise<void>): Promise<void> {
  const errors: unknown[] = [];
  const guarded = (item: Item) => (errors.length > 0 ? undefined : act(item).catch((error) => void errors.push(error)));
  await pMap(items, guarded, { concurrency: AT_ONCE });
  if (errors.length > 0) throw errors[0];
}
