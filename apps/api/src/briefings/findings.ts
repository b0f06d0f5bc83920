import type { Finding } from "@rowgate/core/monitors";

/** A new column breaks nothing, so it must not crowd the other findings out of a short list. */
export function gravestFirst(findings: readonly Finding[]): Finding[] {
  const isNew = ({ change }: Finding) => Number(change?.kind === "added");
  return findings.toSorted((a, b) => isNew(a) - isNew(b));
}
