// A workbook is a ZIP archive of XML parts, which are parsed as they unpack.

import { pipeline } from "node:stream";
import { crc32, createInflateRaw } from "node:zlib";
import { grouped, LIMITS, RowgateError } from "@rowgate/core";
import type { Entry, ZipFile } from "yauzl";
import { needsWording } from "../files/failure.ts";
import type { Plain } from "../files/source.ts";
import { refuseExcess } from "../files/unpack.ts";
import { decodeXML, fromFdPromise, Parser } from "../libraries/workbook.ts";

const DEFLATED = 8;
const PIECE_BYTES = 96 * 1024;

export type Attributes = Partial<Record<string, string>>;

/** Tags are named without their prefix. Attributes and text are still escaped. */
export interface Listener {
  open?(tag: string, attributes: () => Attributes): void;
  close?(tag: string): void;
  text?(text: string): void;
}

export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  /** The file stays its owner's to close. */
  static async open({ file, size }: Plain, name: string): Promise<Archive> {
    const zip = await fromFdPromise(file, { autoClose: false });
    const entries = new Map<string, Entry>();
    let unpacked = 0;
    for await (const entry of zip.eachEntry()) {
      entries.set(entry.fileName.toLowerCase(), entry);
      unpacked += entry.uncompressedSize;
    }
    // A part that unpacks to more than it says is refused as it is read.
    refuseExcess(unpacked, size, name, LIMITS.unpackedXmlBytes);
    return new Archive(zip, entries);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  async *textOf(part: string): AsyncGenerator<string> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw new Error(`it has no ${part}`);
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let [sum, size] = [0, 0];
    for await (const piece of await this.unpacked(entry)) {
      sum = crc32(piece, sum);
      size += piece.length;
      if (size > entry.uncompressedSize) throw new Error(`${part} is larger than it says`);
      yield decoder.decode(piece, { stream: true });
    }
    if (sum !== entry.crc32) throw new Error(`the checksum of ${part} is wrong`);
  }

  /** Yields after each piece, so that the caller can take what the listener has gathered. */
  async *parse(part: string, listener: Listener): AsyncGenerator<void> {
    const parser = parserFor(part, listener);
    for await (const text of this.textOf(part)) {
      parser.write(text);
      yield;
    }
    parser.end();
  }

  async read(part: string, listener: Listener): Promise<void> {
    for await (const _ of this.parse(part, listener));
  }

  /** The library's own pieces are 16 KB, and each costs a trip to another thread. */
  private async unpacked(entry: Entry): Promise<AsyncIterable<Buffer>> {
    if (entry.compressionMethod !== DEFLATED || entry.isEncrypted()) return this.zip.openReadStreamPromise(entry);
    const packed = await this.zip.openReadStreamPromise(entry, { decodeFileData: false });
    // A failure also ends the reader's loop, by destroying the inflater.
    return pipeline(packed, createInflateRaw({ chunkSize: PIECE_BYTES }), () => {});
  }
}

/** The parser holds each open tag, and with each piece goes again over all that has come since the last tag. */
export function parserFor(part: string, listener: Listener): { write(text: string): void; end(): void } {
  let [depth, untagged] = [0, 0];
  const parser = new Parser()
    .on("openTag", (name, attributes) => {
      untagged = 0;
      if (++depth > LIMITS.jsonDepth) throw new Error(`${part} is nested more than ${LIMITS.jsonDepth} levels deep`);
      listener.open?.(localName(name), () => attributes() || {});
    })
    .on("closeTag", (name) => {
      untagged = 0;
      depth--;
      listener.close?.(localName(name));
    })
    .on("text", (text) => listener.text?.(text))
    .on("cdata", (text) => listener.text?.(text.replaceAll("&", "&amp;")));
  const write = (text: string) => {
    untagged += text.length;
    parser.write(text);
    refuseLongText(untagged);
  };
  return { write, end: () => parser.end() };
}

/** A spreadsheet's cell holds a thirtieth of this, so the workbook is taken for damaged. */
export function refuseLongText(length: number): void {
  if (length <= LIMITS.xmlTextCharacters) return;
  throw new Error(`a text is longer than the limit of ${grouped(LIMITS.xmlTextCharacters)} characters`);
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** Besides XML's own escapes, a workbook writes a control character as `_x000D_`. */
export function unescaped(text = ""): string {
  const plain = text.includes("&") ? decodeXML(text) : text;
  return plain.includes("_x")
    ? plain.replace(/_x([\da-f]{4})_/gi, (_, hex) => String.fromCharCode(Number(`0x${hex}`)))
    : plain;
}

export function damaged(name: string, error: unknown): unknown {
  if (!needsWording(error) || "syscall" in error) return error;
  const message = `the workbook is damaged or cut short: ${error.message.split("\n")[0]}`;
  return new RowgateError({ message, place: { file: name } }, { cause: error });
}
