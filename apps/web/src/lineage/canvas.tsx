import type { Lineage } from "@rowgate/api";
import { Controls, MarkerType, MiniMap, Position, ReactFlow } from "@xyflow/react";
import { useMemo } from "react";
import { setParameters } from "../ui/address.ts";
import { type FlowEdge, RoutedEdge } from "./edge.tsx";
import { FIT, Follow } from "./follow.tsx";
import { arrange, type Choice, isLarge, NODE_SIZE } from "./graph.ts";
import { type FlowNode, fillOf, NodeCard } from "./node.tsx";
import "@xyflow/react/dist/style.css";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { routed: RoutedEdge };
const CENTRE: [number, number] = [0.5, 0.5];

/** Known sizes spare the library measuring each node. */
const SHAPE = {
  ...NODE_SIZE,
  type: "card",
  handles: [
    { type: "target", position: Position.Left, x: 0, y: NODE_SIZE.height / 2 },
    { type: "source", position: Position.Right, x: NODE_SIZE.width, y: NODE_SIZE.height / 2 },
  ],
} satisfies Partial<FlowNode>;

export function Canvas({ lineage, choice }: { lineage: Lineage; choice?: Choice }) {
  const { places, passes } = useMemo(() => arrange(lineage), [lineage]);
  const nodes = useMemo(
    () =>
      lineage.nodes.map((node, index): FlowNode => {
        const data = { node, role: choice && roleOf(node.id, choice) };
        return { ...SHAPE, id: node.id, position: places[index], data };
      }),
    [lineage, places, choice],
  );
  const edges = useMemo(
    () =>
      lineage.edges.map((edge, index) => ({
        ...edgeOf(edge, choice),
        id: String(index),
        data: { passes: passes[index] },
      })),
    [lineage, passes, choice],
  );
  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      nodeOrigin={CENTRE}
      minZoom={0.03}
      onlyRenderVisibleElements={isLarge(lineage)}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      onPaneClick={() => choice && setParameters({ node: undefined })}
      className="scheme-light! in-data-[theme=dark]:scheme-dark! [--xy-attribution-background-color:var(--color-card)] [&_a]:text-muted! [--xy-background-color:transparent] [--xy-minimap-background-color:var(--color-card)] [&_.react-flow\_\_viewport]:will-change-transform"
    >
      <Controls showInteractive={false} fitViewOptions={FIT} />
      {nodes.length > 30 && (
        <MiniMap<FlowNode>
          pannable
          ariaLabel="The whole graph"
          nodeColor={({ data }) => fillOf(data)}
          className="rounded-lg border max-sm:hidden"
        />
      )}
      <Follow nodes={nodes} />
    </ReactFlow>
  );
}

function roleOf(id: string, { node, upstream, downstream }: Choice): FlowNode["data"]["role"] {
  if (id === node.id) return "chosen";
  return upstream.has(id) ? "upstream" : downstream.has(id) ? "downstream" : "unrelated";
}

function edgeOf({ from, to }: Lineage["edges"][number], choice?: Choice): Omit<FlowEdge, "id"> {
  const within = (side: Set<string>) => [from, to].every((id) => id === choice?.node.id || side.has(id));
  const isOnPath = choice && (within(choice.upstream) || within(choice.downstream));
  const color = `var(--color-${isOnPath ? "accent" : choice ? "line" : "edge"})`;
  return {
    type: "routed",
    source: from,
    target: to,
    style: { stroke: color, strokeWidth: isOnPath ? 2 : 1.25 },
    markerEnd: { type: MarkerType.ArrowClosed, color, width: 20, height: 20, markerUnits: "userSpaceOnUse" },
  };
}
