import { looseName, type Report } from "@rowgate/core";
import type { Batch, ColumnSummary, Finding } from "@rowgate/core/monitors";

export const MASK = "***";

/** The `pii` columns of one run, under every name that they go by in its source. */
export class Masking {
  readonly #names: string[];
  /** If a `pii` column was not found, any column that the contract does not know may be it under another name. */
  readonly #known: Set<string> | undefined;
  readonly #columnOf: Map<string, string | undefined>;

  /** `marked` are columns to mask besides those that the run's own contract marked. */
  constructor({ columns, source, checks }: Report, marked: readonly string[]) {
    this.#columnOf = new Map(checks.map(({ id, column }) => [id, column]));
    const pii = new Set([...marked, ...columns.filter(({ pii }) => pii).map(({ name }) => name)]);
    const headers = source.matched.filter(({ column }) => pii.has(column)).map(({ header }) => header);
    this.#names = [...pii, ...headers].map(looseName);

    const found = new Set([...source.columns, ...source.matched.map(({ column }) => column)]);
    const declared = columns.filter(({ origin }) => origin === "contract");
    if (declared.some(({ name }) => pii.has(name) && !found.has(name))) {
      const derived = columns.filter(({ origin }) => origin === "derived");
      const names = [...declared, ...derived].map(({ name }) => name);
      this.#known = new Set([...names, ...source.matched.map(({ header }) => header)]);
    }
  }

  get isEmpty(): boolean {
    return this.#names.length === 0;
  }

  /** In JSON a column may hold a `pii` column, or be a part of one. */
  hides(column: string): boolean {
    const name = looseName(column);
    // A second column of the same name is written as `email_2`.
    const stem = looseName(column.replace(/_\d+$/, ""));
    const related = (pii: string) =>
      pii === name || pii === stem || pii.startsWith(`${name}.`) || name.startsWith(`${pii}.`);
    return this.#names.some(related) || (this.#known !== undefined && !this.#known.has(column));
  }

  /** Whether the details of a quarantined row may show a masked value. They name each column whose value they show. */
  mayShow(reasons: readonly string[], details: string): boolean {
    const text = looseName(details);
    const isSafe = (rule: string) => {
      const column = this.#columnOf.get(rule);
      const showsOthers = column === undefined || rule === `${column}.derive`;
      return showsOthers ? !this.#names.some((name) => text.includes(name)) : !this.hides(column);
    };
    return !reasons.every(isSafe);
  }
}

/** A report holds no value of its own contract's `pii` columns. This withholds those of columns marked since. */
export function maskReport(report: Report, marked: readonly string[]): Report {
  const late = report.columns.filter(({ name, pii }) => !pii && marked.includes(name)).map(({ name }) => name);
  if (late.length === 0) return report;
  return {
    ...report,
    checks: report.checks.map(({ observed, hint, ...check }) => {
      const elsewhere = check.column !== undefined && !late.includes(check.column);
      if (elsewhere) return { ...check, observed, hint };
      const measured = check.column !== undefined && observed !== undefined;
      return { ...check, ...(measured ? { message: MASK } : { observed }), examples: [] };
    }),
    columns: report.columns.map((column) => maskColumn(column, late)),
    monitors: report.monitors && maskFindings(report.monitors, late),
  };
}

export function maskHistory(batches: Batch[], marked: readonly string[]): Batch[] {
  return batches.map(({ profile, ...batch }) => ({
    ...batch,
    profile: profile && { ...profile, columns: profile.columns.map((column) => maskColumn(column, marked)) },
  }));
}

function maskColumn<Column extends ColumnSummary>(column: Column, marked: readonly string[]): Column {
  if (!marked.includes(column.name)) return column;
  const withheld = ["min", "max", "sum", "mean", "stddev", "quantiles", "top"].map((figure) => [figure, undefined]);
  return { ...column, ...Object.fromEntries(withheld), pii: true };
}

export function maskFindings(findings: Finding[], marked: readonly string[]): Finding[] {
  return findings.map((finding) =>
    finding.signal === "distribution" && marked.includes(finding.column ?? "")
      ? {
          ...finding,
          observed: 0,
          expected: { low: 0, high: 0 },
          message: `The values of \`${finding.column}\` shifted.`,
        }
      : finding,
  );
}
