import { type Disk, type Extent, stash } from "../engine/disk.ts";
import { bytesOf, WordBuffer } from "../words.ts";

/** Words in the scratch file, sorted into buckets. Bucket `i` is from `offsets[i]` to the next, in bytes. */
export interface Run {
  position: number;
  offsets: Int32Array;
}

export function bucketOf({ position, offsets }: Run, bucket: number): Extent {
  return { position: position + offsets[bucket], size: offsets[bucket + 1] - offsets[bucket] };
}

/** Sorts entries into buckets and hands them to other tasks through the disk, so memory never holds them all. */
export class Shuffle {
  readonly buckets: WordBuffer[];
  private readonly joined = new WordBuffer();

  constructor(count: number) {
    this.buckets = Array.from({ length: count }, () => new WordBuffer());
  }

  clear(): void {
    for (const bucket of this.buckets) bucket.length = 0;
  }

  flush(disk: Disk): Run {
    const { buckets, joined } = this;
    const offsets = new Int32Array(buckets.length + 1);
    joined.length = 0;
    for (let index = 0; index < buckets.length; index++) {
      const bucket = buckets[index];
      joined.reserve(bucket.length);
      if (bucket.length > 0) joined.words.set(bucket.contents(), joined.length);
      joined.length += bucket.length;
      offsets[index + 1] = joined.length << 2;
    }
    this.clear();
    return { position: stash(disk, bytesOf(joined.contents())).position, offsets };
  }
}
