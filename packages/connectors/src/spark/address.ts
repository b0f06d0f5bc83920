// Spark Connect's connection string, and how a table or a path of the cluster is named.

import { resolve } from "node:path";
import { RowgateError } from "@rowgate/core";
import { SPARK } from "@rowgate/core/sql";

const USUAL_PORT = "15002";
const SHAPE = /^sc:\/\/([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/(;.*)?)?$/is;
const OWN_PARAMETERS = ["use_ssl", "token", "user_id", "user_agent", "grpc_max_message_size"];

export interface Endpoint {
  /** `host:port`, which is all of it that may be shown. */
  authority: string;
  isEncrypted: boolean;
  user?: string;
  agent?: string;
  /** Each may be a secret. */
  headers: [name: string, value: string][];
}

/** No message repeats the string, since a slip can put its token anywhere. */
export function parseEndpoint(text: string, environment = process.env): Endpoint {
  const hint = "Write it as `sc://host:15002`, or `sc://host:443/;use_ssl=true;token=TOKEN`.";
  const refusal = (why: string) => new RowgateError({ message: `\`--engine\` ${why}`, hint });
  const [, host, port = USUAL_PORT, rest = ""] = SHAPE.exec(text) ?? [];
  if (host === undefined) throw refusal("is not a connection string of Spark Connect");
  const given = new Map<string, string>();
  for (const parameter of rest.split(";").filter(Boolean)) {
    const [, name, value] = /^([\w.-]+)=(.+)$/s.exec(parameter) ?? [];
    if (name === undefined) throw refusal("has a parameter that is not `name=value`");
    given.set(name.toLowerCase(), unescaped(value));
  }
  if (given.has("session_id")) throw refusal("cannot join a session, since a run changes the settings of its own");
  const ssl = given.get("use_ssl")?.toLowerCase() ?? "false";
  if (ssl !== "true" && ssl !== "false") throw refusal("has a `use_ssl` that is neither true nor false");

  const token = given.get("token") ?? environment.SPARK_CONNECT_AUTHENTICATE_TOKEN;
  const headers = [...given].filter(([name]) => !OWN_PARAMETERS.includes(name));
  if (token) headers.push(["authorization", `Bearer ${token}`]);
  if (headers.some(([name, value]) => name.endsWith("-bin") || /[^ -~]/.test(value))) {
    throw refusal("has a token or a header that is not plain ASCII");
  }
  const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])$/i.test(host);
  return {
    authority: `${host}:${port}`,
    isEncrypted: ssl === "true" || (Boolean(token) && !isLocal),
    user: given.get("user_id"),
    agent: given.get("user_agent"),
    headers,
  };
}

/** A `+` stays, as base64 has them. */
function unescaped(value: string): string {
  return value.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
}

/** A table of the catalog, by the parts of its name, or a folder or file of Parquet. */
export type Location = { table: string[] } | { path: string };

const PART = /`(?:[^`]|``)+`|[\p{L}\p{N}_-]+/gu;
const TABLE = new RegExp(`^(?:${PART.source})(?:\\.(?:${PART.source}))*$`, "u");

export function isTableName(text: string): boolean {
  return TABLE.test(text) && !/\.(parquet|csv|tsv|jsonl?|gz|xlsx)$/i.test(text);
}

/** A relative path is from this process's folder, since the cluster's own would surprise. */
export function locationOf(text: string): Location {
  if (!isTableName(text))
    return { path: (/^[a-z][a-z\d+.-]*:\//i.test(text) ? text : resolve(text)).replace(/\/+$/, "") };
  const parts: string[] = text.match(PART) ?? [];
  return { table: parts.map((part) => part.replace(/^`|`$/g, "").replaceAll("``", "`")) };
}

/** The one in the same schema or folder, whose name ends with `ending`. */
export function beside(location: Location, ending: string): Location {
  if ("path" in location) return { path: location.path + ending };
  return { table: [...location.table.slice(0, -1), location.table.at(-1) + ending] };
}

export function nameInSql(parts: readonly string[]): string {
  return parts.map(SPARK.identifier).join(".");
}

/** One spelling for a path and its `file:` URLs. */
export function plainPath(path: string): string {
  return path.replace(/^file:\/+/i, "/");
}

/** Whether writing to one could change the other, as far as their names tell. */
export function overlaps(a: Location, b: Location): boolean {
  const [first, second] = [a, b].map((location) =>
    "path" in location ? `${plainPath(location.path)}/` : `${location.table.join("\0").toLowerCase()}/`,
  );
  return first.startsWith(second) || second.startsWith(first);
}
