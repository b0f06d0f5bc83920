import { Sources } from "./files/source.ts";
import { WorkFolder } from "./files/work-folder.ts";
import type { GateOptions } from "./gate-file.ts";
import { Pool } from "./threads/pool.ts";

/** Lends a run its files and its threads. With no `folder`, it works in a private one of the system's. */
export async function withSources<Result>(
  folder: string | undefined,
  options: Pick<GateOptions, "threads" | "signal" | "onProgress" | "ownsProcess">,
  use: (sources: Sources, host: Pool) => Promise<Result>,
): Promise<Result> {
  const work = WorkFolder.open(folder);
  try {
    const disk = work.disk();
    const pool = new Pool(disk, options);
    return await use(new Sources(disk, work, options.signal, options.threads), pool).finally(() => pool.close());
  } finally {
    work.close();
  }
}
