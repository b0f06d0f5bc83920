// A copy that `keep_first` set aside repeats a row that was kept, and a repair does not hold that row. So the copy
// fails again for as long as its key is the one that its `_details` name.

import { decode } from "../bytes.ts";
import { repairOf } from "../records/layout.ts";
import { FALSE, TRUE } from "../vector/vectors.ts";
import { Explainer, FIRST_COPY, REPEATS_KEPT } from "./explain.ts";
import type { Inspector } from "./inspector.ts";
import type { Plan } from "./plan.ts";

/** For each such check of a repair, a step that fails the chunk's unmended copies. */
export function copyHolders(inspector: Inspector, plan: Plan): ((count: number) => void)[] {
  const [, , reasons, details] = repairOf(plan.layout) ?? [];
  if (details === undefined) return [];
  const { chunk } = inspector;
  const explainer = new Explainer(inspector, plan, true);
  const cellOf = (field: number, row: number) => {
    const slot = field * chunk.capacity + row;
    return decode(chunk.store.bytes, chunk.cellStart[slot], chunk.cellEnd[slot]);
  };
  return plan.keySets.flatMap(({ check }, set) => {
    const rule = check === undefined ? undefined : plan.checks[check];
    if (check === undefined || rule?.kind !== "unique" || !rule.keepFirst) return [];
    const { truths, where } = inspector.keys[set];
    return (count: number) => {
      for (let row = 0; row < count; row++) {
        if (truths[row] !== TRUE || chunk.fault[row] !== 0 || (where && where[row] !== TRUE)) continue;
        if (!cellOf(reasons, row).split(";").includes(rule.id)) continue;
        truths[row] = FALSE;
        const sentence = explainer.explain(row, { check, original: FIRST_COPY });
        if (!comparable(cellOf(details, row)).includes(comparable(sentence))) truths[row] = TRUE;
      }
    };
  });
}

/** Without the number of the row that is repeated, or the last zeros of a number, which a spreadsheet drops. */
function comparable(sentences: string): string {
  return ` ${sentences};`
    .replaceAll(/repeats row \d+ \(counted from 0\)/g, REPEATS_KEPT)
    .replaceAll(/("(?:[^"\\]|\\.)*")|(\.\d*[1-9])0*\b|\.0+\b/g, "$1$2");
}
