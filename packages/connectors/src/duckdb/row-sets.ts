// Some of a file's rows, kept as a string of bits. A filter on that keeps the file's order, which a join need not.

import type { Session } from "./session.ts";

type RowSet = "set_aside" | "noted";

/** `rows` has a column `_row`, of a file with `size` rows. */
export async function remember(session: Session, name: RowSet, rows: string, size: number): Promise<void> {
  // Of no rows at all the string would be null, so the bit past the end is always set.
  const all = `(select _row from ${rows} union all select ${size})`;
  await session.run(`set variable ${name} = (select bitstring_agg(_row, 0, ${size}) from ${all})`);
}

export function isAmong(name: RowSet): string {
  return `get_bit(getvariable('${name}'), _row::integer) = 1`;
}

export const IS_CLEAN = `not ${isAmong("set_aside")}`;
