import { LEADING_COLUMNS, unguarded } from "../records/repair.ts";
import type { Report } from "./schema.ts";

/** Reads the rows of a run's `quarantine.csv`, given its header. */
export function quarantineReader(report: Report, header: string[]) {
  const columns = header.slice(LEADING_COLUMNS.length, -1).map(unguarded);
  const offendingIn = offenders(report, columns);
  const read = (cells: string[]) => {
    const [row, line, ids, details, ...values] = cells.map(unguarded);
    const reasons = ids.split(";");
    return {
      row: Number(row),
      line: Number(line),
      reasons,
      details,
      record: Object.fromEntries(columns.map((name, i) => [name, values[i]])),
      offending: [...new Set(reasons.flatMap((rule) => offendingIn(rule, details)))],
      raw: values.at(-1) || null,
    };
  };
  return { columns, read };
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
