import { DUCKDB } from "@rowgate/core/sql";
import type { Profiler } from "../sql/profile.ts";
import type { Session } from "./session.ts";
import { IS_CLEAN } from "./set-aside.ts";

/** A bitmap of hashes counts distinct values to about 1% at this size, and until it has this many for each bit. */
const BITMAP = { least: 2 ** 14, rowsABit: 4 };

/** Each query plans every column of the file again, and each of its threads holds a bitmap for each field. */
const A_QUERY = { fields: 64, bits: 2 ** 29 };

export function profilerOf(session: Session, rows: number): Profiler {
  const bits = Math.max(BITMAP.least, 2 ** Math.ceil(Math.log2(rows / BITMAP.rowsABit)));
  return {
    dialect: DUCKDB,
    select: (items, from) => session.rows(`select ${items.map((sql, i) => `${sql} as a${i}`)} from ${from}`),
    table: "_cells",
    rows,
    fieldsAQuery: Math.ceil(Math.min(A_QUERY.fields, A_QUERY.bits / bits)),
    isClean: IS_CLEAN,
    isSampled: (oneIn) => `hash(_row) % ${oneIn} = 0`,
    // DuckDB's own estimate of distinct values is off by a tenth.
    variety: (value) =>
      `bit_count(bitstring_agg(hash(${value}) & ${bits - 1}::ubigint, 0::ubigint, ${bits - 1}::ubigint))`,
    estimate: (set) => -bits * Math.log1p(-set / bits),
    sum: ({ sql }) => `sum(${sql})`,
    // With a `filter` clause, every row's value would be turned into text first.
    sample: (value) => `string_agg(case when is_sampled then cast(${value} as varchar) end, ' ')`,
  };
}
