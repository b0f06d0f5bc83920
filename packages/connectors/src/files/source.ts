// Makes any input a file of UTF-8 text, which the engine can read from any position and more than once.

import { createReadStream, fstatSync, openSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { type Column, RowgateError, type Source, type TypedSource } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { isGlob, isPostgres, isS3, isUrl, splitFragment, withoutSecrets } from "../address.ts";
import type { Member } from "../folder/members.ts";
import { attempt, failure } from "./failure.ts";
import { HEAD_BYTES, marksIn } from "./marks.ts";
import { piecesOf } from "./pieces.ts";
import { spellingsBeside } from "./repair.ts";
import { bytesOf } from "./stream.ts";
import type { WorkFolder } from "./work-folder.ts";

/** A file's path, a folder, a glob, a table or a URL, or a stream of its contents. */
export type Input = string | AsyncIterable<Uint8Array | string>;

export type Plain = Pick<Source, "file" | "size">;

export interface Opening extends Pick<Source, "format" | "delimiter"> {
  name?: string;
  encoding?: string;
  /** The contract's, which is not that of a quarantine file. */
  usualEncoding?: string;
  /** The contract's, whose dotted names reach into a table's nested columns. */
  columns?: readonly Column[];
  /** The contract's `header`. */
  header?: boolean;
  /** The sheet of a workbook, or the table of a database. */
  fragment?: string;
  /** A condition in the database's own SQL. */
  where?: string;
  /** Whether that may be meant for another of the run's sources. */
  sharesWhere?: boolean;
  /** Where the run writes, which is no part of a folder that it reads. */
  out?: string;
}

export type Named = Opening & { name: string };

/** What a report calls an input that was given no name. */
export function nameOf(input: Input): string {
  if (typeof input !== "string") return "standard input";
  if (isUrl(input)) return withoutSecrets(input);
  const { path, fragment } = splitFragment(input);
  return fragment === undefined ? basename(path) : `${basename(path)}#${fragment}`;
}

export function refuseIdleWhere(where: string | undefined, ...sources: (Source | TypedSource)[]): void {
  const formats = sources.map((source) => ("asText" in source ? undefined : source.origin?.format));
  if (where === undefined || formats.includes("sqlite") || formats.includes("postgres")) return;
  throw new RowgateError({ message: "`--where` is only for a table of SQLite or PostgreSQL" });
}

/** Opens a run's inputs, and remembers those that are files of the user's. */
export class Sources {
  readonly opened: { path: string; file: number; stats: Stats; byName?: boolean; mayChange?: boolean }[] = [];
  /** For a joined text whose every record was a file of its own, those files. */
  readonly documents = new Map<number, Member[]>();

  constructor(
    readonly disk: Disk,
    readonly work: WorkFolder,
    readonly signal?: AbortSignal,
    readonly threads?: number,
  ) {}

  /** Of the user's files, which no output may replace. */
  get stats(): Stats[] {
    return this.opened.map(({ stats }) => stats);
  }

  async open(input: Input, opening: Opening): Promise<Source> {
    const source = await this.openBatch(input, opening);
    return "asText" in source ? source.asText() : source;
  }

  /** The same, but a source that has an engine of its own is left as it is. */
  async openBatch(input: Input, opening: Opening): Promise<Source | TypedSource> {
    const named = { ...opening, name: opening.name ?? nameOf(input) };
    try {
      const source = await (typeof input === "string"
        ? this.openAddress(input, named)
        : this.openContents(input, named));
      if (!opening.sharesWhere) refuseIdleWhere(opening.where, source);
      return source;
    } catch (error) {
      const shown = typeof input === "string" && !isUrl(input) ? input : named.name;
      throw failure(`cannot read ${shown}`, error);
    }
  }

  private async openAddress(address: string, opening: Named): Promise<Source | TypedSource> {
    if (isPostgres(address)) return (await import("../postgres/source.ts")).openPostgres(this, address, opening);
    if (isS3(address)) return (await import("../s3/source.ts")).openS3(this, address, opening);
    if (isUrl(address)) {
      const hint = "A URL starts with `postgres://` or `s3://`. Anything else can be piped to `-`.";
      throw new RowgateError({ message: `cannot read ${withoutSecrets(address)}`, hint });
    }
    const { path, fragment = opening.fragment } = splitFragment(address);
    const stats = statSync(path, { throwIfNoEntry: false });
    const isMany = stats ? stats.isDirectory() : isGlob(path);
    if (isMany) return (await import("../folder/source.ts")).openFolder(this, path, { ...opening, fragment });
    return this.openContents(path, { ...opening, fragment });
  }

  /** Its first bytes say what it is. */
  private async openContents(input: Input, opening: Named): Promise<Source | TypedSource> {
    const { name, encoding: declared, columns = [], format, delimiter } = opening;
    const stored = typeof input === "string" ? await this.openFile(input) : await this.spool(input);
    const isPacked = this.marksOf(stored).kind === "gzip";
    const plain = isPacked
      ? await this.spool((await import("./unpack.ts")).gunzip(this.piecesOf(stored), name))
      : stored;
    const { kind, encoding: marked, isQuarantine } = this.marksOf(plain);
    if (kind === "parquet") return await this.openParquet(plain, name, columns);
    if (kind === "zip")
      return (await import("../workbook/source.ts")).openWorkbook(this, plain, {
        ...opening,
        fragment: opening.fragment ?? /\.xls[xm]#(.+)$/is.exec(name)?.[1],
      });
    if (kind === "sqlite") {
      const path = await this.pathOf(plain);
      // A database may be written to while it is read, as the rows come from one snapshot.
      const own = this.opened.find(({ file }) => file === plain.file);
      if (own) own.mayChange = true;
      return (await import("../sqlite/source.ts")).openSqlite(this, path, opening);
    }
    if (opening.fragment) {
      throw new RowgateError({
        message: `cannot read ${name}: only a workbook or a database has a part to name after \`#\``,
      });
    }
    const label = marked ?? declared ?? (isQuarantine ? undefined : opening.usualEncoding) ?? "utf-8";
    const spellings = isQuarantine && typeof input === "string" ? spellingsBeside(input) : undefined;
    const facts = { name, format, delimiter, spellings, compression: isPacked ? ("gzip" as const) : undefined };
    if (/^utf-?8$/i.test(label)) return { ...plain, ...facts, encoding: "utf-8" };
    const { encoding, text } = (await import("./transcode.ts")).transcode(this.piecesOf(plain), label);
    return { ...(encoding === "utf-8" ? plain : await this.spool(text)), ...facts, encoding };
  }

  /** Rows are checked in one pass and copied in another, so what was copied may not be what was checked. */
  refuseChanged(): void {
    for (const { path, file, stats, byName, mayChange } of this.opened) {
      if (mayChange) continue;
      const now = attempt(`cannot read ${path}`, () => (byName ? statSync(path) : fstatSync(file)));
      if (now.size === stats.size && now.mtimeMs === stats.mtimeMs) continue;
      const hint = "Run again once it has been written in full.";
      throw new RowgateError({ message: `${path} changed while it was being read`, hint });
    }
  }

  /** A database takes a file by its name, so one that has none is copied. */
  private async pathOf(plain: Plain): Promise<string> {
    const own = this.opened.find(({ file }) => file === plain.file);
    if (own) own.byName = true;
    return (
      own?.path ?? this.work.pathOf((await this.spool(this.piecesOf(plain), this.work.temporary(0o600).file)).file)
    );
  }

  private async openParquet(plain: Plain, name: string, columns: readonly Column[]): Promise<TypedSource> {
    const { work, signal, threads } = this;
    const path = await this.pathOf(plain);
    const { ParquetFile } = await import("../duckdb/parquet-file.ts");
    return ParquetFile.open({ work, signal, threads }, { name, path, bytes: plain.size }, columns);
  }

  private async openFile(path: string): Promise<Plain> {
    const file = this.work.keep(openSync(path, "r"));
    const stats = fstatSync(file);
    if (!stats.isFile()) return this.spool(createReadStream("", { fd: file, autoClose: false }));
    this.opened.push({ path, file, stats });
    return { file, size: stats.size };
  }

  async spool(pieces: AsyncIterable<Uint8Array | string>, file = this.work.nameless()): Promise<Plain> {
    let size = 0;
    for await (const bytes of bytesOf(pieces, this.signal)) {
      this.disk.write(file, bytes, size);
      size += bytes.length;
    }
    return { file, size };
  }

  private async *piecesOf({ file, size }: Plain): AsyncIterable<Uint8Array> {
    yield* piecesOf(this.disk, file, 0, size);
  }

  private marksOf({ file, size }: Plain) {
    const head = Buffer.alloc(Math.min(size, HEAD_BYTES));
    this.disk.read(file, head, 0);
    return marksIn(head);
  }
}
