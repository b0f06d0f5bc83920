import { expect, it } from "vitest";
import { arrange, NODE_SIZE, reach } from "./graph.ts";

function graphOf(...links) {
  const edges = links.map((link) => link.split(">")).map(([from, to]) => ({ from, to }));
  return { edges, nodes: [...new Set(edges.flatMap(Object.values))].map((id) => ({ id })) };
}

it("lays out cycles, loops and any name, with no node on another", () => {
  const graph = graphOf("a>__proto__", "__proto__>constructor", "constructor>a", "a>a", "a>b");
  const { places } = arrange(graph);
  const isApart = (p, q) => Math.abs(p.x - q.x) >= NODE_SIZE.width || Math.abs(p.y - q.y) >= NODE_SIZE.height;
  expect(places.map((p) => places.filter((q) => isApart(p, q)).length)).toEqual([3, 3, 3, 3]);
  expect([...reach(graph.edges, "b", "upstream")]).toEqual(["a", "constructor", "__proto__"]);
});

it("takes an edge past the node between its ends", () => {
  const { places, passes } = arrange(graphOf("a>b", "b>c", "a>c"));
  expect(passes.map(({ length }) => length)).toEqual([0, 0, 1]);
  expect(Math.abs(passes[2][0].y - places[1].y)).toBeGreaterThan(NODE_SIZE.height / 2);
});
