import { fsyncSync, renameSync, type Stats, writeFileSync } from "node:fs";
import { type Difference, needsGuard } from "@rowgate/core";
import { stringify } from "csv-stringify/sync";
import { attempt } from "./failure.ts";
import { refuseToReplace } from "./outputs.ts";
import type { Temporary, WorkFolder } from "./work-folder.ts";

/** The keys that differ between two sources, as CSV for a spreadsheet. It takes its name only when it is whole. */
export class DifferencesFile {
  private readonly temporary: Temporary;

  constructor(
    work: WorkFolder,
    private readonly path: string,
    { key = [], sum = [] }: { key?: readonly string[]; sum?: readonly string[] },
    inputs: readonly Stats[],
  ) {
    refuseToReplace(path, inputs, "file");
    this.temporary = work.temporary();
    const compared = ["rows", ...sum].flatMap((name) => [`${name}_first`, `${name}_second`]);
    this.append([["_difference", "_row", ...key, ...compared]]);
  }

  add(differences: readonly Difference[]): void {
    const lines = differences.map(({ kind, row, key, rows, sums }) => {
      return [kind, row, ...key, ...[rows, ...sums].flatMap(({ left, right }) => [left, right])];
    });
    this.append(lines);
  }

  finish(): void {
    attempt(`cannot write ${this.path}`, () => {
      fsyncSync(this.temporary.file);
      renameSync(this.temporary.path, this.path);
    });
  }

  private append(lines: unknown[][]): void {
    const text = stringify(lines, { cast: { string: guarded } });
    attempt(`cannot write ${this.path}`, () => writeFileSync(this.temporary.file, text));
  }
}

function guarded(cell: string): string {
  const bytes = Buffer.from(cell);
  return needsGuard(bytes, 0, bytes.length) ? `'${cell}` : cell;
}
