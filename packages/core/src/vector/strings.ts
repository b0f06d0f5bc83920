import { ByteBuffer, decode } from "../bytes.ts";
import { PRESENT, type Texts } from "./vectors.ts";

/** The cells of a column as one string: a decode for each cell would cost ten times what slicing it does. */
export class Strings {
  private readonly joined = new ByteBuffer();
  private readonly offsets: Int32Array;
  private text = "";

  constructor(private readonly source: Texts) {
    this.offsets = new Int32Array(source.state.length + 1);
  }

  load(count: number): void {
    const { joined, offsets, source } = this;
    joined.length = 0;
    for (let row = 0; row < count; row++) {
      if (source.state[row] === PRESENT) joined.appendRange(source.store, source.start[row], source.end[row]);
      offsets[row + 1] = joined.length;
    }
    this.text = decode(joined.bytes, 0, joined.length);
    if (this.text.length !== joined.length) this.countInUtf16(count);
  }

  at(row: number): string {
    return this.text.slice(this.offsets[row], this.offsets[row + 1]);
  }

  private countInUtf16(count: number): void {
    const { offsets } = this;
    const { bytes } = this.joined;
    let units = 0;
    for (let row = 0, i = 0; row < count; row++) {
      for (const end = offsets[row + 1]; i < end; i++) {
        if ((bytes[i] & 0xc0) !== 0x80) units++;
        if (bytes[i] >= 0xf0) units++;
      }
      offsets[row + 1] = units;
    }
  }
}
