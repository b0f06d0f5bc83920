// A run with no `--at` supersedes one of the same source name and bytes. The size and a CRC tell those apart at
// gigabytes a second; nothing rests on them that an adversary could want.

import { open, stat } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { GateOptions, Input } from "@rowgate/connectors";
import { runId } from "@rowgate/core";

/** The gate takes one turn between each two reads, and so this is more than one of its tasks reads. */
const BLOCK_BYTES = 2 ** 23;

export interface Fingerprinted {
  input: Input;
  /** For a stream, it is that of the bytes read so far. */
  fingerprint(): Promise<string>;
  /** A table or a folder is known by its rows. A database's own file may stay the same while they change. */
  onGathered?: GateOptions["onGathered"];
  stop?(): void;
}

class Checksum {
  private bytes = 0;
  private crc = 0;

  add(chunk: Uint8Array | string): void {
    this.bytes += Buffer.byteLength(chunk);
    this.crc = crc32(chunk, this.crc);
  }

  digest(): string {
    return `${this.bytes}-${this.crc.toString(16)}`;
  }
}

export function fingerprinted(input: Input): Fingerprinted {
  const sum = new Checksum();
  if (typeof input === "string") {
    const reading = new AbortController();
    // A pipe is never the same twice, as far as anyone can tell.
    let found = digestOfFile(input, reading.signal).catch(() => runId(Date.now()));
    const onGathered: GateOptions["onGathered"] = (text) => {
      reading.abort();
      for (const piece of text) sum.add(piece);
      found = Promise.resolve(sum.digest());
    };
    return { input, fingerprint: () => found, onGathered, stop: () => reading.abort() };
  }
  async function* passed() {
    for await (const chunk of input) {
      // The gate has the message for a chunk of any other kind.
      if (typeof chunk === "string" || chunk instanceof Uint8Array) sum.add(chunk);
      yield chunk;
    }
  }
  return { input: passed(), fingerprint: async () => sum.digest() };
}

async function digestOfFile(path: string, signal: AbortSignal): Promise<string> {
  const stats = await stat(path);
  // Reading a pipe would take its bytes from the gate.
  if (!stats.isFile()) throw new Error("it is not a plain file");
  const file = await open(path);
  try {
    const sum = new Checksum();
    const block = Buffer.allocUnsafeSlow(Math.min(BLOCK_BYTES, stats.size + 1));
    for (let read = await file.read(block); read.bytesRead > 0; read = await file.read(block)) {
      signal.throwIfAborted();
      sum.add(block.subarray(0, read.bytesRead));
    }
    return sum.digest();
  } finally {
    await file.close();
  }
}
