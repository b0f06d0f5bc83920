import { fstatSync, rmSync } from "node:fs";
import {
  type Brief,
  type Column,
  type Host,
  type Inspection,
  RowgateError,
  type Source,
  type Table,
  type TypedSource,
} from "@rowgate/core";
import { DUCKDB } from "@rowgate/core/sql";
import type { ColumnType } from "@rowgate/core/values";
import { leavesOf, type Schema } from "../sql/leaves.ts";
import { AS_TEXT, copyTo, isNested, parquetAt } from "./files.ts";
import { namesIn, type OnDisk, rowsIn } from "./footer.ts";
import { inspectTable } from "./inspect-table.ts";
import { DuckDBFailure, Session, type Surroundings } from "./session.ts";
import { asText } from "./table-cells.ts";

/** Any other type is read as text. */
const TYPES: [stored: RegExp, type: ColumnType][] = [
  [/^U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)$/, "integer"],
  [/^(DECIMAL\(.*\)|FLOAT|DOUBLE)$/, "decimal"],
  [/^BOOLEAN$/, "boolean"],
  [/^DATE$/, "date"],
  [/^TIMESTAMP/, "timestamp"],
  [/^JSON$/, "json"],
];

export class ParquetFile implements TypedSource {
  private constructor(
    readonly surroundings: Surroundings,
    readonly name: string,
    readonly table: Table,
    /** The SQL of each of its columns. */
    readonly fields: string[],
    /** As its footer has it. */
    readonly rows: number,
  ) {}

  static async open(surroundings: Surroundings, file: OnDisk, wanted: readonly Column[]): Promise<ParquetFile> {
    const { name, path, bytes } = file;
    const schemaIn = (session: Session): Schema => ({
      dialect: DUCKDB,
      async membersOf(struct) {
        const described = await session.describe(
          `select ${struct ? `unnest(${struct})` : "*"} from ${parquetAt(path)}`,
        );
        const ownNames = struct ? [] : await namesIn(session, file);
        return described.map((member, index) => ({ ...member, shown: ownNames.at(index) }));
      },
      typeOf: (stored) => (isNested(stored) ? "json" : (TYPES.find(([shape]) => shape.test(stored))?.[1] ?? "string")),
      isStruct: (stored) => /^STRUCT.*\)$/s.test(stored),
    });
    const { leaves, rows } = await reading(
      name,
      Session.with(surroundings, async (session) => {
        const leaves = await leavesOf(schemaIn(session), name, wanted);
        return { leaves, rows: await rowsIn(session, file, leaves) };
      }),
    );
    const columns = leaves.map(({ name, type, stored }) => ({ name, type, stored }));
    const fields = leaves.map(({ sql }) => sql);
    return new ParquetFile(surroundings, name, { format: "parquet", path, bytes, columns }, fields, rows);
  }

  inspect(host: Host, brief: Brief): Promise<Inspection | undefined> {
    return inspectTable(host, brief, this);
  }

  async asText(): Promise<Source> {
    const { name, table, surroundings } = this;
    const cells = this.fields.map((sql, field) => asText(sql, table.columns[field]));
    const query = `select ${cells.map((cell, field) => `${cell} as c${field}`).join(", ")} from ${parquetAt(table.path)}`;
    const { file, path } = surroundings.work.temporary(0o600);
    const copy = copyTo(path, query, AS_TEXT);
    await reading(
      name,
      Session.with({ ...surroundings, columns: cells.length }, (session) => session.run(copy)),
    );
    rmSync(path);
    return { name, file, size: fstatSync(file).size, encoding: "utf-8", table };
  }
}

async function reading<Result>(name: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof DuckDBFailure) || /Could not write/.test(error.reason)) throw error;
    // It quotes the path, and text that is not UTF-8, which may be of a `pii` column.
    const cause = error.reason.replace(/ ?(['"]).*\1/s, "");
    const message = `the Parquet file is damaged, cut short or of a kind that cannot be read: ${cause}`;
    throw new RowgateError({ message, place: { file: name } }, { cause: error });
  }
}
