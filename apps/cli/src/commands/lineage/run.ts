import { historyOf, readManifest } from "@rowgate/api";
import { code, counted } from "@rowgate/core";
import { environmentFor } from "../../history.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";
import type { LineageFlags } from "./command.ts";
import { drawLineage } from "./tree.ts";

export async function show(dataset: string | undefined, { json, server }: LineageFlags): Promise<void> {
  const lineage = await historyOf(environmentFor(server)).lineage(dataset);
  print(lineage, json, (colours) => drawLineage(lineage, colours));
}

export async function load(file: string, { json, server }: LineageFlags): Promise<void> {
  const manifest = await readManifest(file);
  const imported = await historyOf(environmentFor(server)).importManifest(manifest);
  const { project, nodes, edges } = imported;
  print(imported, json, () => [
    `Imported ${printable(code(project))}: ${counted(nodes, "node")} and ${counted(edges, "edge")}.`,
  ]);
}
