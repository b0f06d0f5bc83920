import { readSync, writeSync } from "node:fs";
import { type Disk, RowgateError } from "@rowgate/core/tasks";
import { attempt } from "./failure.ts";

/** What another thread needs to use the same disk. */
export interface DiskHandle {
  scratch: number;
  /** How much of the scratch file is taken, in shared memory. */
  reserved: BigInt64Array;
  /** Where files are written, for messages. */
  folder: string;
}

/** Files are descriptors, which all of a process's threads share. */
export class FileDisk implements Disk {
  readonly scratch: number;

  constructor(readonly handle: DiskHandle) {
    this.scratch = handle.scratch;
  }

  read(file: number, into: Uint8Array, position: number): void {
    for (let done = 0; done < into.length; ) {
      const size = attempt("cannot read the source", () =>
        readSync(file, into, done, into.length - done, position + done),
      );
      if (size === 0) throw new RowgateError({ message: "the source was cut short while it was being read" });
      done += size;
    }
  }

  write(file: number, bytes: Uint8Array, position: number): void {
    attempt(`cannot write in ${this.handle.folder}`, () => {
      for (let done = 0; done < bytes.length; )
        done += writeSync(file, bytes, done, bytes.length - done, position + done);
    });
  }

  reserve(size: number): number {
    return Number(Atomics.add(this.handle.reserved, 0, BigInt(size)));
  }
}
