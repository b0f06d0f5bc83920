import { countLineEnds, type Part } from "@rowgate/core/records";
import type { Disk } from "@rowgate/core/tasks";
import type { Plain } from "../files/source.ts";

const PIECE_BYTES = 2 ** 20;
const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];

/** The records of many files in one, and where each file's begin. */
export class JoinedText {
  readonly parts: Part[] = [];
  size = 0;
  private line = 1;

  constructor(
    private readonly disk: Disk,
    readonly file: number,
  ) {}

  begin(name: string, ownLine: number, rewritten?: boolean): void {
    this.parts.push({ name, line: this.line, ownLine, rewritten });
  }

  /** Each character stands for one byte. */
  append(latin1: string): void {
    this.write(Buffer.from(latin1, "latin1"));
  }

  /** Whole lines, the last of which may lack its end. */
  copy({ file }: Plain, start: number, end: number): void {
    const buffer = Buffer.allocUnsafe(Math.min(PIECE_BYTES, end - start));
    for (let at = start; at < end; ) {
      let piece = buffer.subarray(0, Math.min(buffer.length, end - at));
      this.disk.read(file, piece, at);
      const isLast = at + piece.length === end;
      // CR LF stays in one piece, so that it counts as one line end.
      if (!isLast && piece[piece.length - 1] === CARRIAGE_RETURN) piece = piece.subarray(0, -1);
      at += piece.length;
      this.write(
        isLast && piece[piece.length - 1] !== LINE_FEED ? Buffer.concat([piece, Buffer.of(LINE_FEED)]) : piece,
      );
    }
  }

  private write(bytes: Buffer): void {
    this.disk.write(this.file, bytes, this.size);
    this.size += bytes.length;
    this.line += countLineEnds(bytes, 0, bytes.length);
  }
}
