import { once } from "node:events";
import { openWorkspace } from "@rowgate/api";
import { startServer } from "@rowgate/api/server";
import { interruption } from "../../interruption.ts";
import { printable } from "../../terminal/printable.ts";
import type { ServeFlags } from "./command.ts";

const ACCESS = {
  local: "this machine alone, with no token",
  tokens: "by token",
  locked: "nobody, until `rowgate token create --role admin` has made a token",
};

export async function run({
  maxUpload,
  maxQueue,
  timeLimit,
  memoryLimit,
  json,
  ...address
}: ServeFlags): Promise<void> {
  const workspace = openWorkspace(process.env);
  const stopped = once(interruption(), "abort");
  const uploads = { bytes: maxUpload, queue: maxQueue, seconds: timeLimit, memory: memoryLimit };
  const { url, access, stop } = await startServer(workspace, { ...address, uploads });
  const lines = [
    `Rowgate is at ${url}`,
    `  API        ${url}/api/docs`,
    `  Workspace  ${printable(workspace.home)}`,
    `  Access     ${ACCESS[access]}`,
  ];
  process.stdout.write(`${json ? JSON.stringify({ url, access, workspace: workspace.home }) : lines.join("\n")}\n`);
  await stopped;
  await stop();
}
