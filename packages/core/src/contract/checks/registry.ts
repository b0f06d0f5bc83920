import { code, listed } from "../../wording.ts";
import type { Node } from "../document.ts";
import type { Draft } from "../draft.ts";
import { Section } from "../section.ts";
import { freshness, metric } from "./batch.ts";
import { expectation, uniqueness } from "./rows.ts";
import { query, reconciliation } from "./tables.ts";

export const CHECK_KINDS = [expectation, uniqueness, metric, freshness, reconciliation, query] as const;

export function readCheck(node: Node, draft: Draft): void {
  const kinds = CHECK_KINDS.filter(({ key }) => node.kind === "map" && node.entries.has(key));
  const keysOf = (some: readonly { key: string }[]) => some.map(({ key }) => code(key));
  if (kinds.length === 1) kinds[0].add(node, draft);
  else if (kinds.length > 1) {
    draft.problems.add(node.place, `a check cannot have ${listed(keysOf(kinds))} together`, "Make a check of each.");
  } else {
    const anyKey = Object.fromEntries(CHECK_KINDS.flatMap(({ keys }) => Object.entries(keys)));
    const check = new Section(node, anyKey, draft.problems);
    if (CHECK_KINDS.some(({ key }) => check.mentions(key))) return;
    const hint = "Write one as in `{ name: positive, expect: total > 0 }`.";
    draft.problems.add(node.place, `a check needs ${listed(keysOf(CHECK_KINDS), "or")}`, hint);
  }
}
