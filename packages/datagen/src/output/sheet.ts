const [QUOTE, COMMA, LAST_ASCII] = ['"', ",", "\x7f"].map((character) => character.charCodeAt(0));
const NEEDS_QUOTES = /[",\r\n]/;
/** The most bytes that UTF-8 takes for one unit of a string. */
const WIDEST = 3;
/** Enough to be worth a write, and little enough to stay in the CPU's cache. */
const FULL = 2 ** 17;

/** Gathers output as bytes. Joining a million rows as strings takes longer than making their values. */
export class Sheet {
  private bytes = Buffer.allocUnsafe(FULL + 2 ** 12);
  private length = 0;

  get isFull(): boolean {
    return this.length >= FULL;
  }

  add(text: string): void {
    this.reserve(WIDEST * text.length);
    this.length += this.bytes.write(text, this.length);
  }

  /** A field of CSV, and the byte that ends it. Most are short plain ASCII, which one loop both checks and copies. */
  addField(text: string, ending: number): void {
    this.reserve(text.length + 1);
    const { bytes, length } = this;
    let copied = 0;
    for (; copied < text.length; copied++) {
      const unit = text.charCodeAt(copied);
      if (unit < 32 || unit > LAST_ASCII || unit === QUOTE || unit === COMMA) break;
      bytes[length + copied] = unit;
    }
    if (copied === text.length) this.length += copied;
    else this.add(NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    this.reserve(1);
    this.bytes[this.length++] = ending;
  }

  /** Empties it. The bytes are good until more is added. */
  take(): Buffer {
    const taken = this.bytes.subarray(0, this.length);
    this.length = 0;
    return taken;
  }

  private reserve(room: number): void {
    if (this.length + room > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * (this.length + room));
  }
}
