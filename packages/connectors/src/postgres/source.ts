import { RowgateError, type Source } from "@rowgate/core";
import { tableSource } from "../delimited-text.ts";
import type { Named, Sources } from "../files/source.ts";
import { identifier } from "../identifier.ts";
import { parseAddress } from "./address.ts";
import { columnsOf, plainly } from "./columns.ts";
import { Connection, qualified, refusal } from "./connection.ts";

export async function openPostgres(sources: Sources, text: string, { name, where }: Named): Promise<Source> {
  const address = parseAddress(text);
  const table = qualified(address);
  let connection: Connection | undefined;
  try {
    connection = new Connection(address.url, sources.signal);
    await connection.open();
    await connection.begin("read only");
    // Otherwise a scan may start in the middle, and two runs would number the same rows differently.
    await connection.query("set local synchronize_seqscans = off");
    await connection.query("set local max_parallel_workers_per_gather = 0");
    const columns = await columnsOf(connection, table);
    if (columns.length === 0) {
      const hint = "Names are matched as they are written, in their letter case.";
      throw new RowgateError({ message: `cannot read ${address.shown}: there is no such table or view`, hint });
    }
    const values = columns.map(({ name, stored }) => plainly(identifier(name), stored));
    const query = `select ${values.join(", ")} from ${table}${where === undefined ? "" : ` where (${where}\n)`}`;
    // `COPY` would take several statements, so the condition is first shown to be part of one.
    if (where !== undefined) await connection.query(`${query} limit 0`);
    const rows = await sources.spool(connection.copyOut(query));
    const typed = columns.map(({ type = "string" }) => type !== "string");
    return {
      ...tableSource(
        name,
        rows,
        columns.map(({ name }) => name),
        typed,
      ),
      columns,
      origin: { format: "postgres" },
    };
  } catch (error) {
    sources.signal?.throwIfAborted();
    throw refusal(`cannot read ${address.shown}`, error);
  } finally {
    await connection?.close();
  }
}
