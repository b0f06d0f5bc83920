import { Handle, type Node, type NodeProps, Position, useViewportStore } from "@xyflow/react";
import clsx from "clsx";
import { Cog, File, MonitorDot, Table2 } from "lucide-react";
import { memo } from "react";
import { setParameters } from "../ui/address.ts";
import { HEALTH, type Mark, MarkTile, TONES } from "../ui/marks.tsx";
import type { LineageNode } from "./graph.ts";

const KINDS = {
  dataset: { label: "Not gated", Icon: Table2, tone: "none" },
  job: { label: "Job", Icon: Cog, tone: "none" },
  consumer: { label: "Consumer", Icon: MonitorDot, tone: "none" },
  file: { label: "File", Icon: File, tone: "none" },
} satisfies Record<LineageNode["kind"], Mark>;

export const markOf = ({ health, kind }: LineageNode): Mark => (health ? HEALTH[health] : KINDS[kind]);

export type FlowNode = Node<{ node: LineageNode; role?: "chosen" | "upstream" | "downstream" | "unrelated" }>;

export function fillOf({ node, role }: FlowNode["data"]): string {
  if (role === "chosen") return "var(--color-accent)";
  return role === "unrelated" ? "var(--color-wash)" : TONES[markOf(node).tone].fill;
}

/** From so far that no text can be read, nodes are plain blocks, of which hundreds still move smoothly. */
const useIsFar = () => useViewportStore(({ transform: [, , zoom] }) => zoom < 0.3);

export const NodeCard = memo(function NodeCard({ data }: NodeProps<FlowNode>) {
  return (
    <>
      <Handle type="target" position={Position.Left} className="invisible" />
      <Face {...data} />
      <Handle type="source" position={Position.Right} className="invisible" />
    </>
  );
});

function Face({ node, role }: FlowNode["data"]) {
  const mark = markOf(node);
  const choose = () => setParameters({ node: role === "chosen" ? undefined : node.id });
  if (useIsFar()) {
    const name = `${node.name}: ${mark.label}`;
    return (
      <button
        type="button"
        title={name}
        className="pointer-events-auto block size-full"
        style={{ background: fillOf({ node, role }) }}
        onClick={choose}
      />
    );
  }
  return (
    <button
      type="button"
      title={node.name}
      aria-pressed={role === "chosen"}
      className={clsx(
        "pointer-events-auto flex size-full items-center gap-2.5 rounded-xl border px-2.5 text-left aria-pressed:ring-2 aria-pressed:ring-accent",
        role === "unrelated" ? "border-dashed bg-page text-muted" : "bg-card",
      )}
      style={{ borderColor: role === "unrelated" ? undefined : TONES[mark.tone].fill }}
      onClick={choose}
    >
      <MarkTile mark={role === "unrelated" ? { ...mark, tone: "none" } : mark} />
      <span className="min-w-0">
        <span className="block truncate font-semibold">{node.name}</span>
        <span className="block truncate text-muted text-xs">
          {mark.label}
          {(role === "upstream" || role === "downstream") && <span className="sr-only">, {role}</span>}
        </span>
      </span>
    </button>
  );
}
