// All that a model is told of a run. It is picked field by field: a report's messages, examples and profile show values.

import type { CheckResult, Report } from "@rowgate/core";
import type { Finding } from "@rowgate/core/monitors";
import { failuresOf } from "@rowgate/core/report-words";
import { gravestFirst } from "./findings.ts";
import { Names } from "./names.ts";

const MOST_LISTED = 10;
const BUILT_IN_RULE = /^(schema\.(missing|duplicate|extra)_columns|batch\.(empty|max_quarantined)|record\.malformed)$/;

export type Facts = ReturnType<typeof factsOf>["facts"];

/** A key that ends in `percent` holds a percentage, and any other number is a count. */
export function factsOf({ dataset, status, repair, rows, checks, columns, monitors }: Report) {
  const declared = columns.filter(({ origin }) => origin !== "extra").map(({ name }) => name);
  const names = new Names([dataset, ...declared, ...checks.flatMap(({ id, column }) => [id, column ?? id])]);
  const failures = failuresOf(checks);
  const shareOf = (count: number) => percent(count / (rows.received || 1));
  const facts = {
    dataset: names.of(dataset),
    status,
    is_repair_of_quarantined_rows: repair ?? false,
    rows: {
      received: rows.received,
      clean: rows.clean,
      clean_percent: rows.valid_percentage,
      quarantined: rows.quarantined,
      quarantined_percent: shareOf(rows.quarantined),
    },
    rules: { all: checks.length, not_passed: failures.length },
    worst_failures: failures.slice(0, MOST_LISTED).map((check) => ({
      rule: ruleName(check, names),
      column: check.column && names.of(check.column),
      dimension: check.dimension,
      outcome: check.outcome === "error" ? "could not run" : "failed",
      action: check.on_fail,
      ...(check.failed_rows > 0 && { rows: check.failed_rows, rows_percent: shareOf(check.failed_rows) }),
    })),
    finding_count: monitors?.length,
    findings:
      monitors &&
      gravestFirst(monitors)
        .slice(0, MOST_LISTED)
        .map((finding) => describeFinding(finding, names)),
  };
  return { facts, names: names.shown };
}

function ruleName({ id, column }: CheckResult, names: Names): string {
  if (BUILT_IN_RULE.test(id)) return names.own(id);
  const key = column !== undefined && id.startsWith(`${column}.`) ? id.slice(column.length) : "";
  return /^\.[a-z]{1,10}(_[a-z]{1,6})?$/.test(key) && column ? names.own(names.of(column) + key, id) : names.of(id);
}

/** A distribution's figures are left out: the mean or the median of a column may be one of its values. */
function describeFinding({ signal, column, observed, expected: { low, high }, change }: Finding, names: Names) {
  return {
    signal,
    column: column && names.of(column),
    ...(signal === "volume" && { rows: observed, expected_from: Math.ceil(low), expected_to: Math.floor(high) }),
    ...(signal === "null_rate" && {
      missing_percent: percent(observed),
      expected_from_percent: percent(low),
      expected_to_percent: percent(high),
    }),
    change: change?.kind,
    renamed_from: change?.kind === "renamed" ? names.of(change.from) : undefined,
  };
}

function percent(share: number): number {
  return Number((100 * share).toFixed(1));
}
