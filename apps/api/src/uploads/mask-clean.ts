import { createReadStream } from "node:fs";
import { extname } from "node:path";
import { createInterface } from "node:readline";
import { maskParquet } from "@rowgate/connectors";
import { parse as parseCsv } from "csv-parse";
import { stringify as stringifyCsv } from "csv-stringify/sync";
import { isLosslessNumber, parse, stringify } from "lossless-json";
import { MASK, type Masking } from "../access/masking.ts";

/** A clean file with its `pii` values masked. */
export function maskClean(path: string, masking: Masking): AsyncIterable<string | Uint8Array> {
  const format = extname(path);
  if (format === ".parquet") return maskParquet(path, (column) => masking.hides(column), MASK);
  return format.startsWith(".json")
    ? maskJson(path, masking)
    : maskDelimited(path, format === ".tsv" ? "\t" : ",", masking);
}

async function* maskDelimited(path: string, delimiter: string, masking: Masking): AsyncGenerator<string> {
  let hidden: boolean[] | undefined;
  const rows: AsyncIterable<string[]> = createReadStream(path).compose(parseCsv({ delimiter, record_delimiter: "\n" }));
  for await (const cells of rows) {
    yield stringifyCsv([cells.map((cell, i) => (hidden?.[i] && cell !== "" ? MASK : cell))], { delimiter });
    hidden ??= cells.map((name) => masking.hides(name));
  }
}

/** Each record starts on a line of its own, and an indented one takes several. */
async function* maskJson(path: string, masking: Masking): AsyncGenerator<string> {
  let [text, depth] = ["", 0];
  for await (const line of createInterface({ input: createReadStream(path) })) {
    text += `${line}\n`;
    const bare = line.replace(/\\./g, "").replace(/"[^"]*"/g, "");
    depth += bare.split("{").length - bare.split("}").length;
    if (depth > 0) continue;
    yield text.replace(/\{.*\}/s, (record) => stringify(masked(parse(record), "", masking)) ?? "");
    text = "";
  }
}

function masked(value: unknown, path: string, masking: Masking): unknown {
  if (value === null || (path !== "" && !masking.hides(path))) return value;
  if (typeof value !== "object" || Array.isArray(value) || isLosslessNumber(value)) return MASK;
  const entries = Object.entries(value).map(([key, inner]) => [
    key,
    masked(inner, path === "" ? key : `${path}.${key}`, masking),
  ]);
  return Object.fromEntries(entries);
}
