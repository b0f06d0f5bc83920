import type { Lesson } from "@rowgate/api/exercises";
import {
  Background,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from "@xyflow/react";
import { type Wire, wireName } from "./wires.ts";
import "@xyflow/react/dist/style.css";

type Step = Lesson["steps"][number];
type StepNode = Node<{ step: Step; takesWires: boolean }>;

const PLACES: Record<string, { x: number; y: number }> = {
  extract: { x: 0, y: 120 },
  stage: { x: 165, y: 20 },
  check: { x: 330, y: 60 },
  publish: { x: 520, y: 0 },
  quarantine: { x: 520, y: 115 },
  alert: { x: 520, y: 250 },
};

const DOT = "size-3.5! border-2! border-card! bg-accent!";

function StepCard({ data: { step, takesWires } }: NodeProps<StepNode>) {
  return (
    <div className="w-30 rounded-xl border border-edge bg-card pb-1.5 shadow-sm">
      <div className="relative px-3 pt-2 font-semibold">
        {takesWires && <Handle type="target" position={Position.Left} className={`${DOT} top-4.5!`} />}
        {step.name}
      </div>
      <p className="px-3 pb-1 text-[0.6875rem] text-muted leading-3.5">{step.about}</p>
      {step.outputs.map((output) => (
        <div key={output} className="relative pr-3.5 text-right font-mono text-xs leading-5">
          {output}
          <Handle type="source" id={output} position={Position.Right} className={DOT} />
        </div>
      ))}
    </div>
  );
}

const NODE_TYPES = { step: StepCard };

function edgeOf(wire: Wire): Edge {
  const [source, sourceHandle] = wire.from.split(".");
  const color = "var(--color-accent)";
  const look = { style: { stroke: color, strokeWidth: 1.75 }, markerEnd: { type: MarkerType.ArrowClosed, color } };
  return { id: wireName(wire), source, sourceHandle, target: wire.to, ...look };
}

export function PipelineCanvas({
  steps,
  wires,
  onWire,
}: {
  steps: Step[];
  wires: Wire[];
  onWire: (wire: Wire) => void;
}) {
  const nodes = steps.map(
    (step, index): StepNode => ({
      id: step.name,
      type: "step",
      position: PLACES[step.name],
      data: { step, takesWires: index > 0 },
    }),
  );
  return (
    <ReactFlow
      defaultNodes={nodes}
      edges={wires.map(edgeOf)}
      nodeTypes={NODE_TYPES}
      onConnect={({ source, sourceHandle, target }) => onWire({ from: `${source}.${sourceHandle}`, to: target })}
      fitView
      fitViewOptions={{ padding: "16px" }}
      minZoom={0.3}
      autoPanOnConnect={false}
      zoomOnScroll={false}
      preventScrolling={false}
      deleteKeyCode={null}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      proOptions={{ hideAttribution: true }}
      className="scheme-light! in-data-[theme=dark]:scheme-dark! [--xy-background-color:transparent]"
    >
      <Background color="var(--color-edge)" gap={20} />
    </ReactFlow>
  );
}
