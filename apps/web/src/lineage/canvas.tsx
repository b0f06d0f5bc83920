import type { Lineage } from "@rowgate/api";
import { Controls, MarkerType, Position, ReactFlow, useReactFlow } from "@xyflow/react";
import { useEffect, useMemo } from "react";
import { setParameters } from "../ui/address.ts";
import { type FlowEdge, RoutedEdge } from "./edge.tsx";
import { arrange, type Choice, isLit, NODE_SIZE } from "./graph.ts";
import { type FlowNode, NodeCard } from "./node.tsx";
import "@xyflow/react/dist/style.css";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { routed: RoutedEdge };
const CENTRE: [number, number] = [0.5, 0.5];
const AFAR = { x: 0, y: 0, zoom: 0.03 };
const FIT = { maxZoom: 1, padding: "20px" } as const;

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
      fitView
      fitViewOptions={FIT}
      minZoom={AFAR.zoom}
      defaultViewport={AFAR}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      proOptions={{ hideAttribution: true }}
      onPaneClick={() => choice && setParameters({ node: undefined })}
      className="scheme-light! in-data-[theme=dark]:scheme-dark! [--xy-background-color:transparent] [&_.react-flow\_\_viewport]:will-change-transform"
    >
      <Controls showInteractive={false} fitViewOptions={FIT} />
      <Follow lineage={lineage} choice={choice} />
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

/** Brings into view what is lit, or else everything. A refresh of the same graph leaves the view alone. */
function Follow({ lineage, choice }: { lineage: Lineage; choice?: Choice }) {
  const { fitView } = useReactFlow();
  const lit = JSON.stringify(lineage.nodes.filter(({ id }) => !choice || isLit(choice, id)).map(({ id }) => ({ id })));
  // biome-ignore lint/correctness/useExhaustiveDependencies: the nodes move when others are added or left out
  useEffect(() => {
    // The panel of details has taken its width by then.
    const timer = setTimeout(() => fitView({ ...FIT, nodes: JSON.parse(lit) }), 50);
    return () => clearTimeout(timer);
  }, [lit, fitView, lineage.nodes.length]);
  return null;
}
