import { firstBytes } from "../words.ts";

/** Bytes with no line feed among them, which are looked for four at a time. */
export class Literal {
  readonly size: number;
  private readonly words: Int32Array;

  constructor(bytes: Uint8Array) {
    this.size = bytes.length;
    this.words = new Int32Array((bytes.length >> 2) + 1);
    new Uint8Array(this.words.buffer).set(bytes);
  }

  /** Words past a mismatch are not read, so this stays within a window. */
  isAt(view: DataView, at: number): boolean {
    const { words, size } = this;
    const last = size >> 2;
    for (let i = 0; i < last; i++) if (view.getInt32((at + (i << 2)) | 0, true) !== words[i]) return false;
    return firstBytes(view.getInt32((at + (last << 2)) | 0, true), size & 3) === words[last];
  }
}
