import { DUCKDB } from "@rowgate/core/sql";

/** SQLite and PostgreSQL quote a name as DuckDB does. */
export const { identifier } = DUCKDB;
