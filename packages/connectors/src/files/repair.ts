// What a quarantine file that is given back takes over from the run that wrote it.

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Report, Source } from "@rowgate/core";
import { REPORT_NAME } from "./outputs.ts";

/** Nothing, unless a report lies beside the file. */
export function spellingsBeside(path: string): Source["spellings"] {
  try {
    const { source }: Report = JSON.parse(readFileSync(join(dirname(path), REPORT_NAME), "utf8"));
    return source.spellings.map(({ column, format }) => ({ column, format }));
  } catch {
    return undefined;
  }
}
