import { code, quarantineReader, type Report, suggest } from "@rowgate/core";
import { Masking } from "../access/masking.ts";
import type { Paging } from "../database/paging.ts";
import { Rejection } from "../rejection.ts";
import { QUARANTINE_FILE, requireKept } from "../runs/kept-files.ts";
import { markedPii, requireReport, requireRun } from "../runs/queries.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { QuarantineFile, type Row } from "./file.ts";
import type { Quarantine } from "./schema.ts";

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
  const { columns, read } = quarantineReader(report, file.header);
  return {
    items: rows.map(({ cells }) => read(cells)),
    next:
      rows.length === wanted && wanted > 0 && before + wanted < total
        ? `${rows[wanted - 1].end}_${before + wanted}`
        : null,
    columns,
    total,
  };
}
