import type { Source } from "../records/layout.ts";
import type { Report } from "../report/schema.ts";
import { MemoryDisk } from "./disk.ts";
import { gate, logicalTime, type Request } from "./gate.ts";
import { singleThread } from "./host.ts";

export interface BytesOptions extends Pick<Request, "contract" | "outFormat" | "history" | "sizes" | "database"> {
  /** Its ending tells the format. */
  name: string;
  format?: Source["format"];
  with?: Record<string, Uint8Array | { text: Uint8Array; table?: Source["table"] }>;
  at?: string | Date;
}

export interface BytesRun {
  report: Report;
  /** Empty if the batch was blocked. */
  clean: Uint8Array;
  quarantine: Uint8Array;
}

/** Gates UTF-8 text that is in memory, on the calling thread. */
export async function gateBytes(
  bytes: Uint8Array,
  { name, format, with: tables = {}, at, ...rest }: BytesOptions,
): Promise<BytesRun> {
  const disk = new MemoryDisk();
  const sourceOf = (name: string, given: (typeof tables)[string]): Source => {
    const { text, table } = "text" in given ? given : { text: given };
    return { name, table, file: disk.create(text), size: text.length, encoding: "utf-8" };
  };
  const [clean, quarantine] = [disk.create(), disk.create()];
  const report = await gate(singleThread(disk), {
    ...rest,
    source: { ...sourceOf(name, bytes), format },
    companions: new Map(Object.entries(tables).map(([table, text]) => [table, sourceOf(table, text)])),
    at: logicalTime(at),
    open: ({ blocked }) => ({ clean: blocked ? undefined : clean, quarantine }),
  });
  return { report, clean: disk.contents(clean), quarantine: disk.contents(quarantine) };
}
