// Makes any input a file of UTF-8 text, which the engine can read from any position and more than once.

import { createReadStream, fstatSync, openSync, type Stats, statSync } from "node:fs";
import { basename } from "node:path";
import { type Column, RowgateError, type Source, type TypedSource } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { attempt, failure } from "./failure.ts";
import { QUARANTINE_MARK, spellingsBeside } from "./repair.ts";
import { bytesOf } from "./stream.ts";
import type { WorkFolder } from "./work-folder.ts";

/** A file's path, or a stream of its contents. */
export type Input = string | AsyncIterable<Uint8Array | string>;

type Plain = Pick<Source, "file" | "size">;

const PIECE_BYTES = 1024 * 1024;

const MARKED_ENCODINGS = { "utf-8": "efbbbf", "utf-16le": "fffe", "utf-16be": "feff" };
const GZIP_MARK = "1f8b";
/** "PAR1", and then the start of a page or of the footer, which is no printable character. */
const PARQUET_MARK = "5041523115";

export interface Opening {
  name?: string;
  encoding?: string;
  /** The contract's, which is not that of a quarantine file. */
  usualEncoding?: string;
  /** The contract's, whose dotted names reach into a table's nested columns. */
  columns?: readonly Column[];
}

/** What a report calls an input that was given no name. */
export function nameOf(input: Input): string {
  return typeof input === "string" ? basename(input) : "standard input";
}

/** Opens a run's inputs, and remembers those that are files of the user's. */
export class Sources {
  readonly opened: { path: string; file: number; stats: Stats; byName?: boolean }[] = [];

  constructor(
    private readonly disk: Disk,
    private readonly work: WorkFolder,
    private readonly signal?: AbortSignal,
    private readonly threads?: number,
  ) {}

  async open(input: Input, opening: Opening): Promise<Source> {
    const source = await this.openBatch(input, opening);
    return "asText" in source ? source.asText() : source;
  }

  /** The same, but a source that has an engine of its own is left as it is. */
  async openBatch(input: Input, opening: Opening): Promise<Source | TypedSource> {
    const { name: given, encoding: declared, columns = [] } = opening;
    const name = given ?? nameOf(input);
    try {
      const stored = typeof input === "string" ? await this.openFile(input) : await this.spool(input);
      const isPacked = this.startsWith(stored, GZIP_MARK);
      const plain = isPacked
        ? await this.spool((await import("./unpack.ts")).gunzip(this.piecesOf(stored), name))
        : stored;
      if (this.startsWith(plain, PARQUET_MARK)) return await this.openParquet(plain, name, columns);
      const marked = Object.entries(MARKED_ENCODINGS).find(([, mark]) => this.startsWith(plain, mark))?.[0];
      const isQuarantine = this.startsWith(
        plain,
        marked === "utf-8" ? MARKED_ENCODINGS[marked] + QUARANTINE_MARK : QUARANTINE_MARK,
      );
      const label = marked ?? declared ?? (isQuarantine ? undefined : opening.usualEncoding) ?? "utf-8";
      const spellings = isQuarantine && typeof input === "string" ? spellingsBeside(input) : undefined;
      const facts = { name, spellings, compression: isPacked ? ("gzip" as const) : undefined };
      if (/^utf-?8$/i.test(label)) return { ...plain, ...facts, encoding: "utf-8" };
      const { encoding, text } = (await import("./transcode.ts")).transcode(this.piecesOf(plain), label);
      return { ...(encoding === "utf-8" ? plain : await this.spool(text)), ...facts, encoding };
    } catch (error) {
      throw failure(`cannot read ${typeof input === "string" ? input : name}`, error);
    }
  }

  /** Rows are checked in one pass and copied in another, so what was copied may not be what was checked. */
  refuseChanged(): void {
    for (const { path, file, stats, byName } of this.opened) {
      const now = attempt(`cannot read ${path}`, () => (byName ? statSync(path) : fstatSync(file)));
      if (now.size === stats.size && now.mtimeMs === stats.mtimeMs) continue;
      const hint = "Run again once it has been written in full.";
      throw new RowgateError({ message: `${path} changed while it was being read`, hint });
    }
  }

  /** DuckDB takes a file by its name, so one that has none is copied. */
  private async openParquet(plain: Plain, name: string, columns: readonly Column[]): Promise<TypedSource> {
    const { work, signal, threads } = this;
    const own = this.opened.find(({ file }) => file === plain.file);
    if (own) own.byName = true;
    const path = own?.path ?? work.pathOf((await this.spool(this.piecesOf(plain), work.temporary(0o600).file)).file);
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

  private async spool(pieces: AsyncIterable<Uint8Array | string>, file = this.work.nameless()): Promise<Plain> {
    let size = 0;
    for await (const bytes of bytesOf(pieces, this.signal)) {
      this.disk.write(file, bytes, size);
      size += bytes.length;
    }
    return { file, size };
  }

  private async *piecesOf({ file, size }: Plain): AsyncIterable<Uint8Array> {
    for (let position = 0; position < size; position += PIECE_BYTES) {
      const piece = Buffer.allocUnsafe(Math.min(PIECE_BYTES, size - position));
      this.disk.read(file, piece, position);
      yield piece;
    }
  }

  private startsWith({ file, size }: Plain, hex: string): boolean {
    const head = Buffer.alloc(Math.min(size, hex.length / 2));
    this.disk.read(file, head, 0);
    return head.toString("hex") === hex;
  }
}
