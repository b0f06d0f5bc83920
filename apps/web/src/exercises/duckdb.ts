import { SQLDialect, sql } from "@codemirror/lang-sql";

/** The words of a query. The standard's whole list would colour columns such as `id` and `method` too. */
const KEYWORDS = `all and anti as asc between by case cast cross desc distinct else end except exists filter from full
  group having ilike in inner intersect interval is join left like limit not null on or order outer over partition
  qualify recursive right select semi then union using when where window with`;

/** Without `specialVar`, `_row` is read as a sign and a word. */
export const DUCKDB = sql({ dialect: SQLDialect.define({ keywords: KEYWORDS.replace(/\s+/g, " "), specialVar: "_" }) });
