import { z } from "@hono/zod-openapi";
import type { Database } from "../database/connection.ts";
import { type Link, type Mention, saveClaim } from "./claims.ts";
import type { Imported } from "./schema.ts";

const resource = z.object({
  resource_type: z.string(),
  name: z.string(),
  source_name: z.string().optional(),
  version: z.union([z.string(), z.number()]).nullish(),
  depends_on: z.object({ nodes: z.array(z.string()).optional() }).optional(),
});

const resources = z.record(z.string(), resource);

/** The little of a `manifest.json` that lineage needs. Parsing drops the rest, which is nearly all of it. */
export const manifestSchema = z
  .object({
    metadata: z.object({
      dbt_schema_version: z
        .string()
        .includes("manifest", "Expected a manifest, which dbt writes to target/manifest.json"),
      project_name: z.string().nullish(),
      project_id: z.string().nullish(),
    }),
    nodes: resources,
    sources: resources.optional(),
    exposures: resources.optional(),
  })
  .openapi("DbtManifest");

export type Manifest = z.infer<typeof manifestSchema>;

/** Replaces what an earlier manifest of the same project said. */
export function importManifest(db: Database, { metadata, nodes, sources, exposures }: Manifest, now: number): Imported {
  const all = Object.entries({ ...nodes, ...sources, ...exposures });
  const mentions = new Map(all.flatMap(([id, resource]) => mentionOf(resource).map((mention) => [id, mention])));
  const edges = all.flatMap(([id, { depends_on }]) =>
    [...new Set(depends_on?.nodes)].flatMap((parent): Link[] => {
      const [from, to] = [mentions.get(parent), mentions.get(id)];
      return from && to ? [{ from, to }] : [];
    }),
  );
  const project = metadata.project_name ?? metadata.project_id ?? "dbt";
  const links = [...[...mentions.values()].map((from) => ({ from })), ...edges];
  saveClaim(db, { origin: `dbt ${project}`, at: now, links, columns: [] });
  return { project, nodes: mentions.size, edges: edges.length };
}

/** Each is named as dbt's own `ref` and `source` name it. Tests, analyses and the like hold no data. */
function mentionOf({ resource_type, name, source_name, version }: z.infer<typeof resource>): Mention[] {
  switch (resource_type) {
    case "model":
    case "seed":
    case "snapshot":
      return [{ kind: "dataset", name: version ? `${name}.v${version}` : name }];
    case "source":
      return [{ kind: "dataset", name: `${source_name}.${name}` }];
    case "exposure":
      return [{ kind: "consumer", name }];
    default:
      return [];
  }
}
