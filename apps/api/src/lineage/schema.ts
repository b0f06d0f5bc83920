import { z } from "@hono/zod-openapi";
import { healthField } from "../datasets/schema.ts";
import { NODE_KINDS } from "./claims.ts";

const nodeSchema = z.object({
  id: z.string().describe("A dataset's is its name."),
  kind: z.enum(NODE_KINDS),
  name: z.string(),
  namespace: z.string().nullable(),
  health: healthField.nullable().describe("Only a dataset that Rowgate gates has one."),
  owner: z.string().nullable(),
  upstream: z.int().optional().describe("Its steps upstream of the dataset that was asked for."),
  downstream: z.int().optional().describe("Its steps downstream of it. A node on a cycle has both."),
});

const columnSchema = z.object({ node: z.string(), column: z.string() });

export const lineageSchema = z
  .object({
    focus: z.string().optional().describe("The id of the dataset that was asked for."),
    nodes: z.array(nodeSchema),
    edges: z.array(z.object({ from: z.string(), to: z.string() })),
    column_edges: z.array(z.object({ from: columnSchema, to: columnSchema })),
  })
  .openapi("Lineage");

export const importedSchema = z.object({ project: z.string(), nodes: z.int(), edges: z.int() }).openapi("Imported");

export type Lineage = z.infer<typeof lineageSchema>;
export type Imported = z.infer<typeof importedSchema>;
