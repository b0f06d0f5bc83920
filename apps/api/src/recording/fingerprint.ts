// A run with no `--at` supersedes one of the same source name and bytes. The size and a CRC tell those apart at
// gigabytes a second; nothing rests on them that an adversary could want.

import { open, stat } from "node:fs/promises";
import { crc32 } from "node:zlib";
import type { Input } from "@rowgate/connectors";
import { runId } from "@rowgate/core";

/** The gate takes one turn between each two reads, and so this is more than one of its tasks reads. */
const BLOCK_BYTES = 2 ** 23;

export interface Fingerprinted {
  input: Input;
  /** For a stream, it is that of the bytes read so far. */
  fingerprint(): Promise<string>;
  stop?(): void;
}

export function fingerprinted(input: Input): Fingerprinted {
  let [bytes, crc] = [0, 0];
  const add = (chunk: Uint8Array | string) => {
    bytes += Buffer.byteLength(chunk);
    crc = crc32(chunk, crc);
  };
  const digest = () => `${bytes}-${crc.toString(16)}`;

  if (typeof input === "string") {
    const reading = new AbortController();
    // What is no plain file is never the same twice, as far as anyone can tell.
    const read = readFile(input, add, reading.signal).then(digest, () => runId(Date.now()));
    return { input, fingerprint: () => read, stop: () => reading.abort() };
  }
  async function* passed() {
    for await (const chunk of input) {
      // The gate has the message for a chunk of any other kind.
      if (typeof chunk === "string" || chunk instanceof Uint8Array) add(chunk);
      yield chunk;
    }
  }
  return { input: passed(), fingerprint: async () => digest() };
}

async function readFile(path: string, add: (chunk: Uint8Array) => void, signal: AbortSignal): Promise<void> {
  const stats = await stat(path);
  // Reading a pipe would take its bytes from the gate.
  if (!stats.isFile()) throw new Error("it is not a plain file");
  const file = await open(path);
  try {
    const block = Buffer.allocUnsafeSlow(Math.min(BLOCK_BYTES, stats.size + 1));
    for (let read = await file.read(block); read.bytesRead > 0; read = await file.read(block)) {
      signal.throwIfAborted();
      add(block.subarray(0, read.bytesRead));
    }
  } finally {
    await file.close();
  }
}
