import { Graph, layout } from "@dagrejs/dagre";
import type { Lineage } from "@rowgate/api";

export type LineageNode = Lineage["nodes"][number];

export const NODE_SIZE = { width: 188, height: 52 };

export const isLarge = ({ nodes }: Pick<Lineage, "nodes">) => nodes.length > 150;

export interface Point {
  x: number;
  y: number;
}

/** The centre of each node, with data flowing from left to right, and where each edge passes the columns between its ends. */
export function arrange({ nodes, edges }: Pick<Lineage, "nodes" | "edges">): { places: Point[]; passes: Point[][] } {
  // The best ranking would take seconds on a large graph.
  const ranker = isLarge({ nodes }) ? "tight-tree" : "network-simplex";
  const graph = new Graph().setGraph({ rankdir: "LR", ranker, nodesep: 20, edgesep: 12, ranksep: 64 });
  // The library keeps nodes as an object's keys, where a name such as `constructor` is not safe.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const keyOf = (id: string) => keys.get(id) ?? "";
  for (const key of keys.values()) graph.setNode(key, { ...NODE_SIZE });
  for (const { from, to } of edges) graph.setEdge(keyOf(from), keyOf(to), {});
  layout(graph);
  const places: Point[] = [...keys.values()].map((key) => ({ x: graph.node(key).x, y: graph.node(key).y }));
  const columns = new Set(places.map(({ x }) => x));
  const passes = edges.map(({ from, to }): Point[] =>
    graph
      .edge(keyOf(from), keyOf(to))
      .points.slice(1, -1)
      .filter(({ x }: Point) => columns.has(x)),
  );
  return { places, passes };
}

/** The ids that can be reached from a node, nearest first. The graph may have cycles. */
export function reach(edges: Lineage["edges"], start: string, direction: "upstream" | "downstream"): Set<string> {
  const neighbours = new Map<string, string[]>();
  for (const { from, to } of edges) {
    const [here, there] = direction === "upstream" ? [to, from] : [from, to];
    neighbours
      .set(here, neighbours.get(here) ?? [])
      .get(here)
      ?.push(there);
  }
  const found = new Set([start]);
  for (const id of found) for (const next of neighbours.get(id) ?? []) found.add(next);
  found.delete(start);
  return found;
}

export interface Choice {
  node: LineageNode;
  upstream: Set<string>;
  downstream: Set<string>;
}

export function isLit({ node, upstream, downstream }: Choice, id: string): boolean {
  return id === node.id || upstream.has(id) || downstream.has(id);
}

export function only(lineage: Lineage, keeps: (node: LineageNode) => boolean): Lineage {
  const nodes = lineage.nodes.filter(keeps);
  const ids = new Set(nodes.map(({ id }) => id));
  return { ...lineage, nodes, edges: lineage.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)) };
}
