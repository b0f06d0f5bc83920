// A table or a path that a run writes to. A path is made a table of a schema that lasts only for the run.

import { randomUUID } from "node:crypto";
import { unescape as decoded } from "node:querystring";
import { SPARK } from "@rowgate/core/sql";
import { beside, type Location, nameInSql } from "./address.ts";
import { type Session, SparkFailure } from "./session.ts";
import { columnsOf, type Typed } from "./types.ts";

const { identifier, text: literal } = SPARK;

/** The formats whose tables have no log or transaction, and are simply the files in a folder. */
export const PLAIN = ["parquet", "orc"];
export const TRANSACTIONAL = ["delta", "iceberg"];

export interface Described {
  columns: Typed[];
  provider: string;
  folder: string;
  partitionedBy: string[];
  isBucketed: boolean;
}

/** Names for a run's own tables beside a target. They go when the session ends. */
export class Scratch {
  private readonly ending = `_rowgate_${randomUUID().slice(0, 8)}`;
  private readonly schemas = new Map<string, string>();

  constructor(private readonly session: Session) {}

  /** Dropping a schema is SQL's one way to remove a folder. */
  async schemaBeside(path: string): Promise<{ schema: string; folder: string }> {
    const folder = path + this.ending;
    const known = this.schemas.get(path);
    if (known) return { schema: known, folder };
    const schema = `spark_catalog.run${this.ending}_${this.schemas.size}`;
    this.schemas.set(path, schema);
    this.session.undoWith(`drop schema if exists ${schema} cascade`);
    await this.session.run(`create schema ${schema} location ${literal(folder)}`);
    return { schema, folder };
  }

  async keep(target: Location, query: string): Promise<string> {
    const location = beside(target, this.ending);
    const isPath = "path" in target;
    const name = "table" in location ? nameInSql(location.table) : `${await this.schemaOf(target)}.staged`;
    if (!isPath) this.session.undoWith(`drop table if exists ${name} purge`);
    await this.session.run(`create table ${name} using parquet as ${query}`);
    return name;
  }

  /** The name in SQL of the target, or of the one beside it whose name has this ending. */
  async placeBeside(target: Location, ending = ""): Promise<Place> {
    const location = beside(target, ending);
    if ("table" in location) return new Place(this.session, nameInSql(location.table));
    return new Place(this.session, `${await this.schemaOf(target)}.target${ending}`, location.path);
  }

  private async schemaOf(target: Location): Promise<string> {
    return "path" in target ? (await this.schemaBeside(target.path)).schema : nameInSql(target.table.slice(0, -1));
  }
}

export class Place {
  private wasOpened = false;

  constructor(
    private readonly session: Session,
    readonly name: string,
    readonly path?: string,
  ) {}

  /** As it is now, or nothing if it is not there. */
  async open(): Promise<Described | undefined> {
    const { session, name, path } = this;
    try {
      // A path's table is external, so dropping it deletes nothing.
      if (this.wasOpened) await session.run(`${path === undefined ? "refresh table" : "drop table if exists"} ${name}`);
      this.wasOpened = true;
      if (path !== undefined) await session.run(`create table ${name} using parquet location ${literal(path)}`);
      const found = await this.describe();
      if (path !== undefined && found.partitionedBy.length > 0)
        await session.run(`alter table ${name} recover partitions`);
      return found;
    } catch (error) {
      const absence = path === undefined ? /^TABLE_OR_VIEW_NOT_FOUND$/ : /^(PATH_NOT_FOUND|UNABLE_TO_INFER_SCHEMA)$/;
      if (error instanceof SparkFailure && absence.test(error.condition)) return undefined;
      throw error;
    }
  }

  /** A table gets the catalog's usual format. */
  async create(columns: Described["columns"], partitionedBy: string[] = []): Promise<Described> {
    const clauses = [
      `create table ${this.name} (${columns.map(({ name, type }) => `${identifier(name)} ${type}`)})`,
      this.path === undefined ? "" : `using parquet location ${literal(this.path)}`,
      partitionedBy.length > 0 ? `partitioned by (${partitionedBy.map(identifier)})` : "",
    ];
    await this.session.run(clauses.join(" "));
    return this.describe();
  }

  async count(where = "true"): Promise<number> {
    return Number((await this.session.select(["count(*)"], `${this.name} where ${where}`))[0][0]);
  }

  private async describe(): Promise<Described> {
    return {
      columns: await columnsOf(this.session, `table ${this.name}`),
      ...(await storageOf(this.session, this.name)),
    };
  }
}

/** Where a relation's rows are: a table's folder, or the files of a view. */
export async function pathsOf(session: Session, relation: string): Promise<string[]> {
  const { folder } = await storageOf(session, relation);
  return folder ? [folder] : (await session.filesOf(relation)).map((url) => decoded(url));
}

async function storageOf(session: Session, relation: string): Promise<Omit<Described, "columns">> {
  const lines = await session.rows(`describe table extended ${relation}`);
  const section = (heading: string) => {
    const below = lines.slice(lines.findIndex(([name]) => name === heading) + 1 || lines.length);
    const end = below.findIndex(([name]) => name === "");
    return below.slice(0, end < 0 ? undefined : end);
  };
  const details = new Map(section("# Detailed Table Information").map(([name, value]) => [name, value ?? ""]));
  return {
    provider: (details.get("Provider") ?? details.get("Type") ?? "").toLowerCase(),
    folder: details.get("Location") ?? "",
    partitionedBy: section("# Partition Information")
      .slice(1)
      .map(([name]) => name ?? ""),
    isBucketed: details.has("Num Buckets"),
  };
}
