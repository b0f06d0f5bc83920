import type { Action, Dimension } from "../contract/model.ts";
import type { CheckResult } from "./schema.ts";

export interface Judged {
  id: string;
  column?: string;
  description?: string;
  dimension: Dimension;
  onFail: Action;
}

export type Verdict = Pick<CheckResult, "outcome" | "message"> &
  Partial<Pick<CheckResult, "failed_rows" | "not_evaluated" | "observed" | "hint">>;

export function resultOf({ id, column, description, dimension, onFail }: Judged, verdict: Verdict): CheckResult {
  const { outcome, failed_rows = 0, not_evaluated = 0, observed, message, hint } = verdict;
  const rule = { id, column, description, dimension, on_fail: onFail };
  return { ...rule, outcome, failed_rows, not_evaluated, observed, message, hint, examples: [] };
}
