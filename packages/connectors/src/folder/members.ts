// Which files of a folder, a glob or a prefix make the batch.

import { RowgateError } from "@rowgate/core";

export interface Member {
  /** From the folder down, with `/` between its parts. */
  name: string;
  path: string;
}

export interface Listing<Found extends Member = Member> {
  members: Found[];
  skipped: number;
}

export const REASONS_ENDING = ".reasons.json";

const DATA = /\.(csv|tsv|tab|jsonl?|ndjson|parquet|xls[xm])(\.gz)?$/i;
/** Hidden files, the marks and unfinished work of Spark and Hadoop, and a spreadsheet's locks. */
const NOT_DATA = /(^|\/)(\.|~\$|_(SUCCESS|temporary|started_|committed_|delta_log|(common_)?metadata$)|__MACOSX\/)/;
const DELTA_LOG = /(^|\/)_delta_log\//;
const OUTPUTS = /^(clean\/|quarantine\/|reports\/|repairs\/|clean\.\w+$|quarantine\.csv$|report\.json$)/;

/** `root` and `out` end with `/`, and are both absolute paths or both URLs if one can hold the other. */
export function chooseMembers<Found extends Member>(
  found: Found[],
  { root, out, isPattern }: { root: string; out?: string; isPattern: boolean },
): Listing<Found> {
  const isOutput = (name: string) =>
    out !== undefined && (root + name).startsWith(out) && OUTPUTS.test((root + name).slice(out.length));
  if (
    out !== undefined &&
    ((root === out && !isPattern) || (root.startsWith(out) && found.some(({ name }) => isOutput(name))))
  ) {
    const message = `the run would write into ${root}, which it reads`;
    throw new RowgateError({ message, hint: "Give another place with `--out`." });
  }
  if (!isPattern && found.some(({ name }) => DELTA_LOG.test(name))) {
    const message = `${root} holds a Delta table, whose files still have the rows that were deleted or updated`;
    throw new RowgateError({ message, hint: "Export the table, or name the files with a glob to read them all." });
  }
  const visible = found.filter(({ name }) => !NOT_DATA.test(name) && !name.endsWith(REASONS_ENDING) && !isOutput(name));
  const data = isPattern ? visible : visible.filter(({ name }) => DATA.test(name));
  // Some producers give no file an ending.
  const members =
    data.length > 0 ? data : visible.filter(({ name }) => !/\.[a-z]\w{0,4}$/i.test(name.replace(/\.gz$/, "")));
  // Servers and systems list in orders of their own.
  members.sort((a, b) => (a.name < b.name ? -1 : 1));
  return { members, skipped: visible.length - members.length };
}
