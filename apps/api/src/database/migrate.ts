// Drizzle's own migrator reads and hashes every file at each start, and decides what to apply before it has the lock.

import { readFileSync } from "node:fs";
import { RowgateError } from "@rowgate/core";
import type Libsql from "libsql";
import journal from "./migrations/meta/_journal.json" with { type: "json" };

/** The bundle has a copy of this folder beside its chunks. */
const FOLDER = new URL("./migrations/", import.meta.url);

export function migrate(client: Libsql.Database): void {
  if (applied(client) === journal.entries.length) return;
  client
    .transaction(() => {
      client.exec("create table if not exists migrations (tag text not null)");
      for (const { tag } of journal.entries.slice(applied(client))) {
        client.exec(readFileSync(new URL(`${tag}.sql`, FOLDER), "utf8"));
        client.prepare("insert into migrations values (?)").run(tag);
      }
    })
    .immediate();
}

function applied(client: Libsql.Database): number {
  if (client.prepare("select 1 from sqlite_master where name = 'migrations'").all().length === 0) return 0;
  const count = client.prepare("select 1 from migrations").all().length;
  if (count > journal.entries.length)
    throw new RowgateError({ message: "a newer Rowgate has written this history", hint: "Upgrade Rowgate." });
  return count;
}
