import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { grouped, LIMITS, RowgateError } from "@rowgate/core";

export async function* gunzip(packed: AsyncIterable<Uint8Array>, name: string): AsyncIterable<Uint8Array> {
  const unpacker = createGunzip({ chunkSize: 1024 * 1024 });
  const place = { file: name };
  let size = 0;
  try {
    // A failure also ends the loop, by destroying `unpacker`.
    for await (const piece of pipeline(packed, unpacker, () => {})) {
      size += piece.length;
      refuseExcess(size, unpacker.bytesWritten, name);
      yield piece;
    }
  } catch (error) {
    if (error instanceof RowgateError || !(error instanceof Error)) throw error;
    throw new RowgateError({ message: `the gzip file is damaged or cut short: ${error.message}`, place });
  }
}

export function refuseExcess(
  size: number,
  packedSize: number,
  name: string,
  allowed: number = LIMITS.unpackedBytes,
): void {
  if (size <= allowed || size <= packedSize * LIMITS.gzipRatio) return;
  const message = `it unpacks to more than the limit of ${grouped(LIMITS.gzipRatio)} times its size`;
  throw new RowgateError({ message, hint: "If that is expected, give it as plain text.", place: { file: name } });
}
