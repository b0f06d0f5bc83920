import { BaseEdge, type Edge, type EdgeProps } from "@xyflow/react";
import { NODE_SIZE, type Point } from "./graph.ts";

export type FlowEdge = Edge<{ passes: Point[] }>;

const BEND = 30;

/** It runs level through the gap that the layout left for it in each column, and so never behind a node. */
export function RoutedEdge({ sourceX, sourceY, targetX, targetY, data, style, markerEnd }: EdgeProps<FlowEdge>) {
  // An edge that closes a cycle runs backwards.
  const half = (Math.sign(targetX - sourceX) * NODE_SIZE.width) / 2;
  let [path, x, y] = [`M${sourceX} ${sourceY}`, sourceX + BEND, sourceY];
  for (const pass of data?.passes ?? []) {
    const bend = Math.sign(half) * BEND;
    path += `C${x} ${y} ${pass.x - half - bend} ${pass.y} ${pass.x - half} ${pass.y}H${pass.x + half}`;
    [x, y] = [pass.x + half + bend, pass.y];
  }
  path += `C${x} ${y} ${targetX - BEND} ${targetY} ${targetX} ${targetY}`;
  return <BaseEdge path={path} style={style} markerEnd={markerEnd} interactionWidth={0} />;
}
