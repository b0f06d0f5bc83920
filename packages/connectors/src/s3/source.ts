// Objects are fetched side by side into the run's own folder, and then read as files are.

import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "@rowgate/core";
import { isGlob } from "../address.ts";
import type { Named, Sources } from "../files/source.ts";
import { eachAtOnce } from "../folder/at-once.ts";
import { joinFiles } from "../folder/join.ts";
import { chooseMembers } from "../folder/members.ts";
import { picomatch } from "../libraries/folder.ts";
import { Bucket, parseAddress } from "./bucket.ts";

export async function openS3(sources: Sources, address: string, opening: Named): Promise<Source> {
  const { bucket: name, key } = parseAddress(address);
  const bucket = new Bucket(name, sources.signal);
  const folder = sources.work.unused();
  mkdirSync(folder, { mode: 0o700 });
  try {
    const [, single = key, fragment] = /^(.*\.(?:xls[xm]|db|sqlite3?))#(.*)$/is.exec(key) ?? [];
    if (key !== "" && !key.endsWith("/") && !isGlob(single) && (await isObject(bucket, single))) {
      const path = join(folder, "object");
      await bucket.download({ key: single }, path);
      return await sources.open(path, { ...opening, fragment });
    }
    const pattern = isGlob(key) ? key : undefined;
    const prefix = pattern?.replace(/[^/]*[*?[{].*$/s, "") ?? key.replace(/(?<=[^/])$/, "/");
    const matches = pattern === undefined ? () => true : picomatch(pattern);
    const found = (await bucket.list(prefix))
      .filter((object) => !object.key.endsWith("/") && matches(object.key))
      .map((object, index) => ({
        ...object,
        name: object.key.slice(prefix.length),
        path: join(folder, String(index)),
      }));
    const out = opening.out?.replace(/\/?$/, "/");
    const listing = chooseMembers(found, { root: bucket.urlOf(prefix), out, isPattern: pattern !== undefined });
    await eachAtOnce(listing.members, (member) => bucket.download(member, member.path));
    return await joinFiles(sources, listing, opening);
  } finally {
    bucket.close();
  }
}

/** One who may read an object need not be allowed to list it, so a name with an ending is not looked up. */
async function isObject(bucket: Bucket, key: string): Promise<boolean> {
  return /\.(csv|tsv|jsonl?|ndjson|gz|xls[xm])$/i.test(key) || (await bucket.list(`${key}/`, 1)).length === 0;
}
