// The rows that are set aside, as a string of bits. A filter on that keeps the file's order, which a join need not.

import type { Session } from "./session.ts";

/** `rows` has a column `_row`, of a file with `size` rows. */
export async function rememberSetAside(session: Session, rows: string, size: number): Promise<void> {
  // Of no rows at all the string would be null, so the bit past the end is always set.
  const all = `(select _row from ${rows} union all select ${size})`;
  await session.run(`set variable set_aside = (select bitstring_agg(_row, 0, ${size}) from ${all})`);
}

export const IS_CLEAN = "get_bit(getvariable('set_aside'), _row::integer) = 0";
