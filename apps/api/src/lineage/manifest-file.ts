import { readFile } from "node:fs/promises";
import { RowgateError } from "@rowgate/core";
import { invalid } from "../http/problem.ts";
import { type Manifest, manifestSchema } from "./dbt.ts";

export async function readManifest(file: string): Promise<Manifest> {
  const hint = "Give it target/manifest.json, which `dbt parse` writes.";
  const refuse = (message: string) => new RowgateError({ message, hint, place: { file } });
  const content: unknown = await readFile(file)
    .then((bytes) => JSON.parse(new TextDecoder().decode(bytes)))
    .catch((error: NodeJS.ErrnoException) => {
      if (error instanceof SyntaxError) throw refuse(`this is not JSON: ${error.message}`);
      throw refuse(error.code === "ENOENT" ? "there is no such file" : error.message);
    });
  const result = manifestSchema.safeParse(content);
  if (result.success) return result.data;
  throw refuse(`this is not a dbt manifest: ${invalid(result.error).problems[0].message}`);
}
