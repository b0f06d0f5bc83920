import type { Lineage } from "@rowgate/api";
import type { Colours } from "../../terminal/colours.ts";
import { MARKS } from "../../terminal/marks.ts";
import { printable } from "../../terminal/printable.ts";

type Node = Lineage["nodes"][number];

const HEALTH_MARKS = { failing: MARKS.block, incident: MARKS.warn, degraded: MARKS.quarantine, healthy: MARKS.pass };
/** Deeper nodes are not indented further, so a long chain stays on the screen. */
const WIDEST_INDENT = 60;

/** Two trees from the focus, or with none, every edge. */
export function drawLineage({ focus, nodes, edges, column_edges }: Lineage, colours: Colours): string[] {
  if (nodes.length === 0) return ["The lineage is empty. `rowgate check` and `rowgate lineage import` fill it."];
  const labels = new Map(nodes.map((node) => [node.id, labelOf(node, colours)]));
  const [parents, children] = [new Map<string, string[]>(), new Map<string, string[]>()];
  for (const { id } of nodes) for (const side of [parents, children]) side.set(id, []);
  for (const { from, to } of edges) {
    parents.get(to)?.push(from);
    children.get(from)?.push(to);
  }
  if (focus === undefined) {
    const alone = nodes.filter(({ id }) => !parents.get(id)?.length && !children.get(id)?.length);
    return [
      ...edges.map(({ from, to }) => `${labels.get(from)} → ${labels.get(to)}`),
      ...alone.map(({ id }) => `${labels.get(id)}`),
    ];
  }

  const named = ({ node, column }: { node: string; column: string }) => printable(`${node}.${column}`);
  const columns = column_edges.filter(({ from, to }) => from.node === focus || to.node === focus);
  const section = (title: string, lines: string[]) => [
    "",
    colours.bold(title),
    ...(lines.length > 0 ? lines : [colours.dim("nothing that is known")]).map((line) => `  ${line}`),
  ];
  return [
    `${labels.get(focus)}`,
    ...section("What feeds it", treeOf(focus, parents, labels, colours)),
    ...section("What breaks if it is wrong", treeOf(focus, children, labels, colours)),
    ...(columns.length > 0
      ? section(
          "Columns",
          columns.map(({ from, to }) => `${named(from)} → ${named(to)}`),
        )
      : []),
  ];
}

/** A node's branches are drawn once, so cycles and diamonds add a line each and no more. */
function treeOf(root: string, next: Map<string, string[]>, labels: Map<string, string>, { dim }: Colours): string[] {
  const branches = (id: string, indent: string) =>
    (next.get(id) ?? []).map((id, i, all) => ({ id, indent, last: i === all.length - 1 })).reverse();
  const lines: string[] = [];
  const drawn = new Set([root]);
  const waiting = branches(root, "");
  for (let branch = waiting.pop(); branch; branch = waiting.pop()) {
    const { id, indent, last } = branch;
    const again = drawn.has(id) && next.get(id)?.length ? dim(id === root ? "  (a cycle)" : "  (as above)") : "";
    lines.push(`${dim(`${indent}${last ? "└─" : "├─"}`)} ${labels.get(id)}${again}`);
    if (drawn.has(id)) continue;
    drawn.add(id);
    for (const inner of branches(id, `${indent}${last ? "   " : "│  "}`.slice(0, WIDEST_INDENT))) waiting.push(inner);
  }
  return lines;
}

function labelOf({ id, kind, name, health }: Node, colours: Colours): string {
  if (kind !== "dataset") return `${printable(name)} ${colours.dim(`(${kind})`)}`;
  if (health === null || health === "unknown") return printable(id);
  const { symbol, colour } = HEALTH_MARKS[health];
  return `${printable(id)} ${colours[colour](`${symbol} ${health}`)}`;
}
