import { quarantineReader, type Report } from "@rowgate/core";
import type { Disk } from "@rowgate/core/tasks";
import { layOutOwn, recordsOf } from "../delimited-text.ts";

/** The rows of a run's quarantine file, some at a time. */
export function* quarantinedIn(disk: Disk, file: number, report: Report) {
  const layout = layOutOwn(disk, file);
  const { read } = quarantineReader(report, layout.names);
  for (const records of recordsOf(disk, file, layout)) yield records.map(({ cells }) => read([cells].flat()));
}
