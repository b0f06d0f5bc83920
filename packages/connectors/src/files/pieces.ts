import type { Disk } from "@rowgate/core/tasks";

const PIECE_BYTES = 256 * 1024;

export function* piecesOf(disk: Disk, file: number, start: number, end: number): Generator<Buffer> {
  for (let position = start; position < end; position += PIECE_BYTES) {
    const piece = Buffer.allocUnsafe(Math.min(PIECE_BYTES, end - position));
    disk.read(file, piece, position);
    yield piece;
  }
}
