import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import type { Node } from "../contract/document.ts";

const LONGEST_ON_A_LINE = 100;

/** YAML as a person would lay it out: a list of values, or a short column, on one line. */
export function toYaml(value: unknown): string {
  // Tools in Python read YAML 1.1, in which a bare `no` or `2026-01-31` is not text.
  const document = new Document(value, { compat: "yaml-1.1", aliasDuplicateObjects: false });
  const columns = document.get("columns");
  for (const { value: column } of isMap(columns) ? columns.items : []) {
    if (isMap(column)) column.flow = JSON.stringify(column).length <= LONGEST_ON_A_LINE;
  }
  visit(document, (_, node) => {
    if (isSeq(node) && node.items.every(isScalar)) node.flow = true;
  });
  return document.toString({ lineWidth: 0 });
}

/** With a `Map` for each mapping, which keeps its order. */
export function ordered(node: Node): unknown {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(ordered);
  return new Map([...node.entries].map(([key, entry]) => [key, ordered(entry.node)]));
}
