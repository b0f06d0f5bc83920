// The variables are those that OpenLineage's own clients read.

import { RowgateError } from "@rowgate/core";
import { isPlainUrl } from "../http/url.ts";
import type { Environment } from "../workspace/folder.ts";

export function lineageEndpoint({ OPENLINEAGE_URL, OPENLINEAGE_ENDPOINT }: Environment): string | undefined {
  if (!OPENLINEAGE_URL) return undefined;
  const url = `${OPENLINEAGE_URL.replace(/\/$/, "")}/${(OPENLINEAGE_ENDPOINT || "api/v1/lineage").replace(/^\//, "")}`;
  if (isPlainUrl(url)) return url;
  throw new RowgateError({
    message: "OPENLINEAGE_URL is not a plain HTTP URL",
    hint: "Write it as https://marquez.example.com, and put a key in OPENLINEAGE_API_KEY.",
  });
}

/** The key is never stored, and goes to no URL but the one that it was set for. */
export function lineageHeaders(environment: Environment, url: string): Record<string, string> {
  const key = environment.OPENLINEAGE_API_KEY;
  return key && url === lineageEndpoint(environment) ? { authorization: `Bearer ${key}` } : {};
}
