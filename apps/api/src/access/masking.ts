import { looseName, type Report } from "@rowgate/core";
import type { Batch, ColumnSummary, Finding } from "@rowgate/core/monitors";

export const MASK = "***";

/**
 * Which of a run's cells are masked. As in the report, a dataset with a `pii` column has its extra columns masked
 * too, since any of them may be that column under another name.
 */
export class Masking {
  /** The `pii` columns, under every name that they go by in the source. */
  readonly #names: string[];
  readonly #known: Set<string>;
  readonly #columnOf: Map<string, string | undefined>;

  /** `marked` are columns to mask besides those that the run's own contract marked. */
  constructor({ columns, source, checks }: Report, marked: readonly string[]) {
    const declared = columns.filter(({ origin }) => origin !== "extra");
    const pii = new Set([...marked, ...declared.filter(({ pii }) => pii).map(({ name }) => name)]);
    const headers = source.matched.filter(({ column }) => pii.has(column)).map(({ header }) => header);
    this.#names = [...pii, ...headers].map(looseName);
    this.#known = new Set([...declared.map(({ name }) => name), ...source.matched.map(({ header }) => header)]);
    this.#columnOf = new Map(checks.map(({ id, column }) => [id, column]));
  }

  get isEmpty(): boolean {
    return this.#names.length === 0;
  }

  /** In JSON a column may hold a `pii` column, or be a part of one. */
  hides(column: string): boolean {
    const name = looseName(column);
    const related = (pii: string) => pii === name || pii.startsWith(`${name}.`) || name.startsWith(`${pii}.`);
    return !this.#known.has(column) || this.#names.some(related);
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
      // A rule about the whole batch may quote any column, as a query and a reconciliation do.
      const isFailure = check.outcome !== "passed" && check.examples.length === 0;
      const mayQuote =
        check.column === undefined && (isFailure || late.some((name) => check.message.includes(`sum(${name})`)));
      return {
        ...check,
        ...(!measured && { observed }),
        ...((measured || mayQuote) && { message: MASK }),
        examples: [],
      };
    }),
    columns: report.columns.map((column) => maskColumn(column, late)),
    monitors: report.monitors && maskFindings(report.monitors, late),
  };
}

export function maskHistory(batches: Batch[], marked: readonly string[]): Batch[] {
  return batches.map(({ profile, ...batch }) => {
    if (!profile?.columns.some(({ name, pii }) => !pii && marked.includes(name))) return { ...batch, profile };
    // What a check measured may be one of the column's values.
    return {
      ...batch,
      profile: { ...profile, columns: profile.columns.map((column) => maskColumn(column, marked)), measured: [] },
    };
  });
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
