import { parseDocument, stringify } from "yaml";

/** From an output, such as `check.clean`, to a step. */
export interface Wire {
  from: string;
  to: string;
}

export const wireName = ({ from, to }: Wire) => `${from} → ${to}`;

/** A design from the command line may hold anything, and what is no wire is left out. */
export function readWires(source: string): Wire[] {
  const document = parseDocument(source);
  const design: unknown = document.errors.length === 0 && document.toJS();
  if (typeof design !== "object" || design === null) return [];
  return Object.entries(design).flatMap(([from, steps]) =>
    [...new Set([steps].flat())].flatMap((to) => (typeof to === "string" ? { from, to } : [])),
  );
}

export function writeWires(wires: readonly Wire[]): string {
  const design = new Map<string, string[]>();
  for (const { from, to } of wires) design.set(from, [...new Set([...(design.get(from) ?? []), to])]);
  return stringify(design);
}
