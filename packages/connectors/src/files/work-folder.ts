import { closeSync, mkdirSync, openSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { FileDisk } from "./disk.ts";
import { attempt } from "./failure.ts";

const TEMPORARY = /^\.rowgate-(\d+)-\w+\.tmp$/;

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
  private readonly firstMade: string | undefined;

  constructor(readonly path: string) {
    this.firstMade = attempt(`cannot make the folder ${path}`, () => mkdirSync(path, { recursive: true }));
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
    const path = join(this.path, `.rowgate-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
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

  /** Removes what killed runs left. */
  sweep(): void {
    for (const name of readdirSync(this.path)) {
      const owner = TEMPORARY.exec(name)?.[1];
      if (owner !== undefined && !isRunning(Number(owner))) rmSync(join(this.path, name), WHOLLY);
    }
  }

  close(): void {
    for (const user of this.users) user.close();
    for (const file of this.opened) closeSync(file);
    for (const path of this.named) rmSync(path, WHOLLY);
    if (this.firstMade === undefined) return;
    const top = resolve(this.firstMade);
    for (let path = resolve(this.path); path.startsWith(top) && readdirSync(path).length === 0; path = dirname(path)) {
      rmdirSync(path);
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !(error instanceof Error && "code" in error && error.code === "ESRCH");
  }
}
