import { getViewportForBounds, useReactFlow, useViewportStore } from "@xyflow/react";
import { useEffect } from "react";
import { HEALTH, keysOf } from "../ui/marks.tsx";
import { NODE_SIZE } from "./graph.ts";
import type { FlowNode } from "./node.tsx";

export const FIT = { maxZoom: 1, padding: "20px" } as const;

const LEAST_READABLE_ZOOM = 0.6;

/** Brings what is lit into view. A refresh that moves no node leaves the view where the reader put it. */
export function Follow({ nodes }: { nodes: FlowNode[] }) {
  const { setViewport, viewportInitialized } = useReactFlow();
  const [width, height] = [useViewportStore(({ width }) => width), useViewportStore(({ height }) => height)];
  const { x, y, zoom } = viewOf(nodes, width, height);
  useEffect(() => {
    if (viewportInitialized && width > 0) setViewport({ x, y, zoom });
  }, [viewportInitialized, setViewport, width, x, y, zoom]);
  return null;
}

/** If it would all be too small to read, the view is of the chosen node, or else of the least healthy. */
function viewOf(nodes: FlowNode[], width: number, height: number) {
  const lit = nodes.filter(({ data }) => data.role !== "unrelated");
  const [xs, ys] = [lit.map(({ position }) => position.x), lit.map(({ position }) => position.y)];
  const [x, y] = [Math.min(...xs) - NODE_SIZE.width / 2, Math.min(...ys) - NODE_SIZE.height / 2];
  const bounds = {
    x,
    y,
    width: Math.max(...xs) + NODE_SIZE.width / 2 - x,
    height: Math.max(...ys) + NODE_SIZE.height / 2 - y,
  };
  const whole = getViewportForBounds(bounds, width, height, 0, FIT.maxZoom, FIT.padding);
  if (whole.zoom >= LEAST_READABLE_ZOOM) return whole;

  const urgency = ({ data }: FlowNode) =>
    data.role === "chosen" ? -1 : keysOf(HEALTH).indexOf(data.node.health ?? "unknown");
  const { position } = lit.reduce((most, node) => (urgency(node) < urgency(most) ? node : most));
  const zoom = 0.75;
  // The node is in the middle, unless that would leave empty space past the graph's edge.
  const offset = (at: number, start: number, length: number, room: number) =>
    length * zoom < room - 40
      ? room / 2 - (start + length / 2) * zoom
      : Math.min(20 - start * zoom, Math.max(room - 20 - (start + length) * zoom, room / 2 - at * zoom));
  return { x: offset(position.x, x, bounds.width, width), y: offset(position.y, y, bounds.height, height), zoom };
}
