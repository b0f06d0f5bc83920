import { code, LEADING_COLUMNS, type Report, suggest } from "@rowgate/core";
import { Masking } from "../access/masking.ts";
import type { Paging } from "../database/paging.ts";
import { Rejection } from "../rejection.ts";
import { QUARANTINE_FILE, requireKept } from "../runs/kept-files.ts";
import { markedPii, requireReport, requireRun } from "../runs/queries.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { QuarantineFile, type Row, reasonsOf, unguarded } from "./file.ts";
import type { Quarantine, QuarantinedRow } from "./schema.ts";

export interface Reading {
  /** Only the rows that this rule set aside. */
  rule?: string;
  trusted: boolean;
}

/** A run that quarantined nothing keeps no file. */
export async function openQuarantine({ db, home }: Workspace, id: string, { rule, trusted }: Reading) {
  const run = requireRun(db, id);
  const report = requireReport(db, run);
  const total = rule ? setAsideBy(report, rule) : report.rows.quarantined;
  if (report.rows.quarantined === 0) return { report, total };
  const masking = trusted ? undefined : new Masking(report, markedPii(db, run.dataset));
  return { report, total, file: await QuarantineFile.open(requireKept(home, run.id, QUARANTINE_FILE), masking) };
}

function setAsideBy({ checks }: Report, rule: string): number {
  const check = checks.find(({ id }) => id === rule);
  if (check) return check.on_fail === "warn" ? 0 : check.failed_rows;
  const failed = checks.filter(({ failed_rows }) => failed_rows > 0).map(({ id }) => id);
  throw new Rejection(400, {
    field: "rule",
    message: `the run has no rule ${code(rule)}`,
    hint: suggest(rule, failed),
  });
}

/** The cursor is a place in the file and the rows before it, so a late page costs no more than the first. */
export async function listQuarantine(workspace: Workspace, id: string, query: Reading & Paging): Promise<Quarantine> {
  const { report, total, file } = await openQuarantine(workspace, id, query);
  if (!file) return { items: [], next: null, columns: report.source.columns, total };

  const [from, before = 0] = query.cursor?.split("_").map(Number) ?? [];
  // The report has the count, so the file need not be read to its end to learn that a rule has no more rows.
  const wanted = Math.min(query.limit, total - before);
  const rows: Row[] = [];
  for await (const more of wanted > 0 ? file.rows({ rule: query.rule, from, atOnce: wanted }) : []) {
    if (rows.push(...more.slice(0, wanted - rows.length)) === wanted) break;
  }
  const columns = file.header.slice(LEADING_COLUMNS.length, -1).map(unguarded);
  const offendingIn = offenders(report, columns);
  return {
    items: rows.map(({ cells }) => show(cells, columns, offendingIn)),
    next:
      rows.length === wanted && wanted > 0 && before + wanted < total
        ? `${rows[wanted - 1].end}_${before + wanted}`
        : null,
    columns,
    total,
  };
}

function show(cells: string[], columns: string[], offendingIn: ReturnType<typeof offenders>): QuarantinedRow {
  const [row, line, , details, ...values] = cells.map(unguarded);
  const reasons = reasonsOf(cells);
  return {
    row: Number(row),
    line: Number(line),
    reasons,
    details,
    record: Object.fromEntries(columns.map((name, i) => [name, values[i]])),
    offending: [...new Set(reasons.flatMap((rule) => offendingIn(rule, details)))],
    raw: values.at(-1) || null,
  };
}

/** The source's columns that a rule objected to: its own, or for a check those whose values the details quote. */
function offenders({ checks, source, columns: profiled }: Report, columns: string[]) {
  const headers = new Map(source.matched.map(({ column, header }) => [column, header]));
  const declared = profiled.filter(({ origin }) => origin === "contract").map(({ name }) => name);
  const own = new Map(checks.map(({ id, column }) => [id, id === `${column}.derive` ? undefined : column]));
  return (rule: string, details: string): string[] => {
    const isQuoted = (name: string) => ["with", ",", "and"].some((word) => details.includes(`${word} ${name} `));
    const column = own.get(rule);
    const names = column === undefined ? declared.filter(isQuoted) : [column];
    return names.map((name) => headers.get(name) ?? name).filter((header) => columns.includes(header));
  };
}
