import { Readable } from "node:stream";
import { ReadableStream } from "node:stream/web";

const TYPES: Record<string, string> = {
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  json: "application/json",
  jsonl: "application/x-ndjson",
};

/** Sends a file as fast as the client reads it, and no faster. */
export function download(name: string, content: AsyncIterable<Uint8Array | string>): Response {
  const type = TYPES[name.slice(name.lastIndexOf(".") + 1)];
  const encoded = encodeURIComponent(name).replace(/['()*]/g, "_");
  return new Response(bodyFrom(content), {
    headers: {
      "content-type": type ? `${type}; charset=utf-8` : "application/octet-stream",
      "content-disposition": `attachment; filename="${encoded}"; filename*=UTF-8''${encoded}`,
    },
  });
}

export function bodyFrom(content: AsyncIterable<Uint8Array | string>): ReadableStream<Uint8Array> {
  return ReadableStream.from(Readable.from(content, { objectMode: false }));
}
