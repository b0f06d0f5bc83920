import { closeSync, mkdirSync, openSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { FileDisk } from "./disk.ts";
import { attempt } from "./failure.ts";
import { ifAllowed, scratchFolder, scratchName, sweep } from "./scratch.ts";

const WHOLLY = { force: true, recursive: true };

export interface Temporary {
  file: number;
  path: string;
}

/** The folder in which a run keeps its files until it ends. Closing it leaves only what was renamed. */
export class WorkFolder {
  private readonly opened: number[] = [];
  private readonly users: { close(): void }[] = [];
  private readonly named: string[] = [];
  private readonly paths = new Map<number, string>();

  private constructor(
    readonly path: string,
    /** The outermost folder that was made for it. */
    private readonly firstMade?: string,
  ) {}

  /** Removes what killed runs left there. With no path it is a private folder in the system's temporary one. */
  static open(path?: string): WorkFolder {
    if (path === undefined) {
      const own = scratchFolder();
      return new WorkFolder(own, own);
    }
    sweep(path);
    return new WorkFolder(path, makeFolder(path));
  }

  /** The same folder, for files that are to be closed sooner. */
  part(): WorkFolder {
    return new WorkFolder(this.path);
  }

  /** Closes the file when the run ends. */
  keep(file: number): number {
    this.opened.push(file);
    return file;
  }

  /** Closes it when the run ends, before any file. */
  hold(user: { close(): void }): void {
    this.users.push(user);
  }

  /** A path for a file or a folder that is not to outlast the run. */
  unused(): string {
    // Another run that made the folder removes it if it fails while this one has only nameless files.
    makeFolder(this.path);
    const path = join(this.path, scratchName());
    this.named.push(path);
    return path;
  }

  temporary(mode = 0o666): Temporary {
    const path = this.unused();
    const file = this.keep(attempt(`cannot write in ${this.path}`, () => openSync(path, "wx+", mode)));
    this.paths.set(file, path);
    return { file, path };
  }

  pathOf(temporary: number): string {
    const path = this.paths.get(temporary);
    if (path === undefined) throw new RangeError("the file is not of this folder");
    return path;
  }

  /** A file with no name, which even a killed run cannot leave behind. */
  nameless(): number {
    const { file, path } = this.temporary(0o600);
    rmSync(path);
    return file;
  }

  disk(): FileDisk {
    const reserved = new BigInt64Array(new SharedArrayBuffer(BigInt64Array.BYTES_PER_ELEMENT));
    return new FileDisk({ scratch: this.nameless(), reserved, folder: this.path });
  }

  close(): void {
    for (const user of this.users) user.close();
    for (const file of this.opened) closeSync(file);
    for (const path of this.named) rmSync(path, WHOLLY);
    if (this.firstMade === undefined) return;
    const top = resolve(this.firstMade);
    // Only an empty folder can be removed.
    ifAllowed(() => {
      for (let path = resolve(this.path); path.startsWith(top); path = dirname(path)) rmdirSync(path);
    });
  }
}

function makeFolder(path: string): string | undefined {
  return attempt(`cannot make the folder ${path}`, () => mkdirSync(path, { recursive: true }));
}
