import { RowgateError } from "@rowgate/core";
import { size } from "../ui/format.ts";

/** A batch and its outputs are all in the browser's memory. */
const MOST_BYTES = 500_000_000;

/** By the first two bytes of the byte order mark. */
const MARKED_ENCODINGS = new Map([
  ["239,187", "utf-8"],
  ["255,254", "utf-16le"],
  ["254,255", "utf-16be"],
]);

/** A file as the UTF-8 text that the engine reads. */
export async function readFile(file: File, encoding = "utf-8"): Promise<Uint8Array> {
  const bytes = await (file.name.toLowerCase().endsWith(".gz") ? unpacked(file) : limited(file, file.size).bytes());
  const decoder = new TextDecoder(MARKED_ENCODINGS.get(bytes.subarray(0, 2).join()) ?? encoding, { fatal: true });
  return decoder.encoding === "utf-8" ? bytes : new TextEncoder().encode(decoder.decode(bytes));
}

function limited(file: File, bytes: number): File {
  if (bytes <= MOST_BYTES) return file;
  const message = `the file holds more than the ${size(MOST_BYTES)} that a browser can check`;
  throw new RowgateError({ message, hint: "`rowgate check` takes a file of any size.", place: { file: file.name } });
}

async function unpacked(file: File): Promise<Uint8Array> {
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  const write = (piece: Uint8Array<ArrayBuffer>) => {
    bytes += piece.length;
    limited(file, bytes);
    pieces.push(piece);
  };
  await file.stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(new WritableStream({ write }));
  return new Blob(pieces).bytes();
}
