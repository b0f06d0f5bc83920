import type { ColumnProfile, Report } from "../report/schema.ts";
import type { Signal } from "./settings.ts";

/** What the monitors keep of a run. It is plain JSON. */
export interface Batch {
  /** Its logical time, in milliseconds since 1970. */
  at: number;
  /** The records received. */
  rows: number;
  published: boolean;
  /** The signals whose findings on it were marked as expected, which teaches their baselines. */
  expected?: readonly Signal[];
  /** Needed of the latest batches only: see `historySlices`. */
  profile?: Profile;
}

export interface Profile {
  /** The well-formed records, which are the ones that `columns` describes. */
  rows: number;
  cleanRows: number;
  /** The source's columns as it names them, in its order. */
  header: string[];
  columns: ColumnSummary[];
  /** What each batch rule measured. */
  measured: { check: string; value: number | string }[];
}

export interface ColumnSummary extends Omit<ColumnProfile, "null_rate"> {
  /** Its name in the source, if that is another. */
  header?: string;
  /** It is declared unique, or refers to another table. */
  key?: true;
}

export function batchOf(report: Pick<Report, "at" | "published" | "source" | "rows" | "checks" | "columns">): Batch {
  const { source, rows, checks } = report;
  const failures = new Map(checks.map((check) => [check.id, check.failed_rows]));
  const headers = new Map(source.matched.map(({ column, header }) => [column, header]));
  const summarize = ({ null_rate: _, ...column }: ColumnProfile): ColumnSummary => ({
    ...column,
    ...(headers.has(column.name) && { header: headers.get(column.name) }),
    ...((failures.has(`${column.name}.unique`) || failures.has(`${column.name}.references`)) && { key: true }),
  });
  return {
    at: Date.parse(report.at),
    rows: rows.received,
    published: report.published,
    profile: {
      rows: rows.received - (failures.get("record.malformed") ?? 0),
      cleanRows: rows.clean,
      header: source.columns,
      columns: report.columns.map(summarize),
      measured: checks.flatMap(({ id, observed }) => (observed === undefined ? [] : [{ check: id, value: observed }])),
    },
  };
}
