import {
  closeSync,
  constants,
  fchmodSync,
  fdatasync,
  fsync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Delivery, FILE_FORMATS, type Files, type Report, RowgateError } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { attempt, failure } from "./failure.ts";
import { ifAllowed } from "./scratch.ts";
import { inTurn } from "./turn.ts";
import type { Temporary, WorkFolder } from "./work-folder.ts";

export interface OutputFiles {
  folder: string;
  /** A blocked run has none. */
  clean?: string;
  quarantine: string;
  report: string;
  /** Each document was also put in `clean/` or `quarantine/` of the folder. */
  routed?: true;
}

export type Written = Temporary & Pick<Delivery, "format">;

const CLEAN_NAMES = FILE_FORMATS.map((format) => `clean.${format}`);
const QUARANTINE_NAME = "quarantine.csv";
export const REPORT_NAME = "report.json";

/** A run's three files. They are written under other names, and take their own only when all are on the disk. */
export class Outputs {
  readonly files: Files;
  private readonly paths: OutputFiles;
  readonly clean: Written | undefined;
  readonly quarantine: Temporary;
  private syncing: Promise<void> | undefined;
  private syncError: unknown;

  constructor(
    private readonly work: WorkFolder,
    folder: string,
    { format, blocked }: Delivery,
    inputs: readonly Stats[],
  ) {
    const clean = blocked ? undefined : join(folder, `clean.${format}`);
    this.paths = { folder, clean, quarantine: join(folder, QUARANTINE_NAME), report: join(folder, REPORT_NAME) };
    for (const path of [clean, this.paths.quarantine, this.paths.report]) if (path) refuseToReplace(path, inputs);
    this.clean = clean === undefined ? undefined : { ...successorOf(clean, work), format };
    this.quarantine = successorOf(this.paths.quarantine, work);
    this.files = { clean: this.clean?.file, quarantine: this.quarantine.file };
  }

  /** Has the disk start on what is written so far, so that little is left to wait for at the end. */
  syncSome(): void {
    if (!this.clean) return;
    this.syncing ??= promisify(fdatasync)(this.clean.file)
      .catch((error) => {
        // The system reports a failed write once only.
        this.syncError = error;
      })
      .finally(() => {
        this.syncing = undefined;
      });
  }

  async settled(): Promise<void> {
    await this.syncing;
  }

  /** `route` puts other files in the folder first, in the same turn. */
  async publish(
    disk: Disk,
    written: Report,
    signal?: AbortSignal,
    route?: (renew: () => void) => Promise<void>,
  ): Promise<{ report: Report; files: OutputFiles }> {
    const { paths, clean, quarantine } = this;
    const report = { ...written, earlier_clean: earlierClean(paths) };
    const json = successorOf(paths.report, this.work);
    disk.write(json.file, jsonFileOf(report), 0);
    const what = `cannot write in ${paths.folder}`;
    await this.sync([json, quarantine, ...(clean ? [clean] : [])]).catch((error) =>
      Promise.reject(failure(what, error)),
    );
    await inTurn(this.work.path, signal, async (renew) => {
      await route?.(renew);
      attempt(what, () => this.putInPlace(json));
    });
    attempt(what, () => syncFolder(paths.folder));
    return { report, files: paths };
  }

  private putInPlace(report: Temporary): void {
    const { paths, clean, quarantine, work } = this;
    mkdirSync(paths.folder, { recursive: true });
    for (const path of [paths.quarantine, paths.clean]) if (path) putOffFreeing(path, work);
    // The rows that were set aside are never missing from beside the clean ones, and the report vouches for both.
    renameSync(quarantine.path, paths.quarantine);
    if (clean && paths.clean) renameSync(clean.path, paths.clean);
    renameSync(report.path, paths.report);
  }

  private async sync(temporaries: Temporary[]): Promise<void> {
    const results = await Promise.allSettled(temporaries.map(({ file }) => promisify(fsync)(file)));
    await this.syncing;
    const error = this.syncError ?? results.find((result) => result.status === "rejected")?.reason;
    if (error) throw error;
  }
}

export function jsonFileOf(value: object): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

/** For a run whose rows are not here. Gives the report's path. */
export function writeReport(work: WorkFolder, report: Report): string {
  const path = join(work.path, REPORT_NAME);
  const json = successorOf(path, work);
  attempt(`cannot write in ${work.path}`, () => {
    writeFileSync(json.file, jsonFileOf(report), { flush: true });
    renameSync(json.path, path);
  });
  return path;
}

/** A file that is to replace another keeps its permissions, since its owner may have made it private. */
function successorOf(path: string, work: WorkFolder): Temporary {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  const temporary = work.temporary(mode);
  if (mode !== undefined) fchmodSync(temporary.file, mode);
  return temporary;
}

/**
 * To free a large file takes the rename that replaces it many milliseconds, in which a kill would leave files of two
 * runs. One that is open is freed only when it is closed. Windows cannot replace an open file.
 */
function putOffFreeing(path: string, work: WorkFolder): void {
  if (process.platform !== "win32")
    ifAllowed(() => work.keep(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK)));
}

/** The latest that this run does not replace. One in another format stays, since it may be the only copy of its rows. */
function earlierClean({ folder, clean }: OutputFiles): string | undefined {
  const files = CLEAN_NAMES.map((name) => join(folder, name)).flatMap((path) => {
    const stats = path === clean ? undefined : statSync(path, { throwIfNoEntry: false });
    return stats ? [{ path, time: stats.mtimeMs }] : [];
  });
  return files.sort((a, b) => b.time - a.time).at(0)?.path;
}

export function refuseToReplace(path: string, inputs: readonly Stats[], outIs = "folder"): void {
  const target = attempt(`cannot write ${path}`, () => statSync(path, { throwIfNoEntry: false }));
  if (!target) return;
  if (target.isDirectory()) throw new RowgateError({ message: `cannot write ${path}: it is a folder` });
  if (inputs.some(({ dev, ino }) => dev === target.dev && ino === target.ino)) {
    const hint = `Give another ${outIs} with \`--out\`.`;
    throw new RowgateError({ message: `the run would replace ${path}, which it reads`, hint });
  }
}

/** Makes the renames last. Windows cannot open a folder, and needs no such step. */
function syncFolder(path: string): void {
  if (process.platform === "win32") return;
  const folder = openSync(path, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}
