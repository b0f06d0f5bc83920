import { ByteBuffer } from "../bytes.ts";

/** All the storage that the engine needs. A file is a number that means the same in every thread. */
export interface Disk {
  /** Fills all of `into`, or throws. */
  read(file: number, into: Uint8Array, position: number): void;
  write(file: number, bytes: Uint8Array, position: number): void;
  /** The file that holds what one task leaves for another. */
  readonly scratch: number;
  /** Sets aside bytes of the scratch file, and returns their position. */
  reserve(size: number): number;
}

/** Bytes of the scratch file. */
export interface Extent {
  position: number;
  size: number;
}

export function stash(disk: Disk, bytes: Uint8Array): Extent {
  const position = disk.reserve(bytes.length);
  disk.write(disk.scratch, bytes, position);
  return { position, size: bytes.length };
}

/** Replaces the buffer's contents with an extent's. */
export function fetchBytes(disk: Disk, { position, size }: Extent, into: ByteBuffer): Uint8Array {
  into.resize(size);
  disk.read(disk.scratch, into.contents(), position);
  return into.contents();
}

export function fetchWords(disk: Disk, extent: Extent, into: ByteBuffer): Int32Array {
  return new Int32Array(fetchBytes(disk, extent, into).buffer, 0, extent.size >> 2);
}

/** For batches that are already in memory, and for browsers. */
export class MemoryDisk implements Disk {
  private readonly files: ByteBuffer[] = [];
  readonly scratch = this.create();
  private reserved = 0;

  create(contents?: Uint8Array): number {
    const file = new ByteBuffer();
    if (contents) file.appendBytes(contents);
    return this.files.push(file) - 1;
  }

  contents(file: number): Uint8Array {
    return this.files[file].contents();
  }

  read(file: number, into: Uint8Array, position: number): void {
    into.set(this.files[file].bytes.subarray(position, position + into.length));
  }

  write(file: number, bytes: Uint8Array, position: number): void {
    const target = this.files[file];
    target.reserve(position + bytes.length - target.length);
    target.bytes.set(bytes, position);
    target.length = Math.max(target.length, position + bytes.length);
  }

  reserve(size: number): number {
    this.reserved += size;
    return this.reserved - size;
  }
}
