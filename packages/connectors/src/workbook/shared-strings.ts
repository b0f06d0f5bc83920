import type { Disk } from "@rowgate/core/tasks";
import { csvCell } from "../delimited-text.ts";
import { type Archive, refuseLongText, unescaped } from "./archive.ts";

/** The first are those that repeat, as a rule. The rest wait on disk, so memory holds only where each ends. */
const BYTES_IN_MEMORY = 4 * 2 ** 20;
const PAGE_BYTES = 64 * 1024;

/** The texts that cells refer to by number, each ready to be a cell of CSV. */
export class SharedStrings {
  private readonly first: string[] = [];
  private readonly ends: number[] = [0];
  private page: { start: number; bytes: Buffer } = { start: 0, bytes: Buffer.alloc(0) };

  constructor(
    private readonly disk: Disk,
    private readonly file: number,
  ) {}

  async load(archive: Archive, part: string): Promise<void> {
    const text = new RichText();
    const pending: string[] = [];
    const close = (tag: string) => (tag === "si" ? pending.push(csvCell(text.take())) : text.close(tag));
    let held = 0;
    for await (const _ of archive.parse(part, {
      open: (tag) => text.open(tag),
      close,
      text: (more) => text.add(more),
    })) {
      const cells = pending.splice(0);
      const bytes = Buffer.from(cells.join(""));
      const start = this.ends[this.ends.length - 1];
      let end = start;
      if (held < BYTES_IN_MEMORY) for (const cell of cells) this.first.push(cell);
      else {
        for (const cell of cells) {
          end += Buffer.byteLength(cell);
          this.ends.push(end);
        }
        this.disk.write(this.file, bytes, start);
      }
      held += bytes.length + 64 * cells.length;
    }
  }

  at(index: number): string {
    if (index < this.first.length) return this.first[index];
    const [start, end] = [this.ends[index - this.first.length], this.ends[index - this.first.length + 1]];
    if (end === undefined) throw new Error("a cell refers to a text that it lacks");
    // Texts are numbered as they are first met, so the page only moves on, and one that repeats is read by itself.
    if (start < this.page.start) return this.read(start, end).toString();
    if (end > this.page.start + this.page.bytes.length) {
      const ahead = Math.min(start + PAGE_BYTES, this.ends[this.ends.length - 1]);
      this.page = { start, bytes: this.read(start, Math.max(end, ahead)) };
    }
    return this.page.bytes.toString("utf8", start - this.page.start, end - this.page.start);
  }

  private read(start: number, end: number): Buffer {
    const bytes = Buffer.allocUnsafe(end - start);
    this.disk.read(this.file, bytes, start);
    return bytes;
  }
}

/** Gathers a value, or the runs of a text, without the phonetic guides that may follow them. */
export class RichText {
  private text = "";
  private isOpen = false;
  private isGuide = false;

  open(tag: string): void {
    if (tag === "rPh") this.isGuide = true;
    this.isOpen = (tag === "t" || tag === "v") && !this.isGuide;
  }

  close(tag: string): void {
    if (tag === "rPh") this.isGuide = false;
    this.isOpen = false;
  }

  add(text: string): void {
    if (this.isOpen) this.text += text;
    refuseLongText(this.text.length);
  }

  take(): string {
    const text = unescaped(this.text);
    this.text = "";
    return text;
  }
}
