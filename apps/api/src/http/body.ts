import { isUtf8 } from "node:buffer";
import { createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { grouped, LIMITS } from "@rowgate/core";
import { createMiddleware } from "hono/factory";
import { Rejection } from "../rejection.ts";

export const MIB = 2 ** 20;

const BYTES_A_CONTAINER = 32;

/** A request's body, unpacked if it says that it is gzipped. It is refused as soon as it is known to be too large. */
async function* chunksOf(request: Request, mostBytes: number): AsyncGenerator<Uint8Array> {
  const size = mostBytes >= MIB ? `${grouped(Math.floor(mostBytes / MIB))} MiB` : `${grouped(mostBytes)} bytes`;
  const tooLarge = () => new Rejection(413, { message: `the body is larger than ${size}` });
  if (Number(request.headers.get("content-length")) > mostBytes) throw tooLarge();

  const encoding = request.headers.get("content-encoding") ?? "identity";
  if (encoding !== "gzip" && encoding !== "identity")
    throw new Rejection(415, { field: "Content-Encoding", message: "the only `Content-Encoding` is gzip" });
  const body = encoding === "gzip" ? request.body?.pipeThrough(new DecompressionStream("gzip")) : request.body;

  let bytes = 0;
  try {
    // Cancelling would reset the connection, and the sender would never read why it was refused.
    for await (const chunk of body?.values({ preventCancel: true }) ?? []) {
      bytes += chunk.length;
      if (bytes > mostBytes) break;
      yield chunk;
    }
  } catch {
    throw new Rejection(400, { message: "the body is cut short or damaged" });
  }
  if (bytes > mostBytes) throw tooLarge();
}

export async function readText(request: Request, mostBytes: number): Promise<string> {
  const bytes = await buffer(chunksOf(request, mostBytes));
  if (!isUtf8(bytes)) throw new Rejection(400, { message: "the body is not UTF-8 text", hint: "Save it as UTF-8." });
  return new TextDecoder().decode(bytes);
}

export async function saveBody(
  request: Request,
  path: string,
  mostBytes: number,
  { flush = false } = {},
): Promise<number> {
  const file = createWriteStream(path, { mode: 0o600, highWaterMark: MIB, flush });
  await pipeline(chunksOf(request, mostBytes), file);
  return file.bytesWritten;
}

/** Parsed, the two bytes of an empty object take thirty times that, so a limit on bytes alone does not bound memory. */
function refuseBulky(json: string, mostContainers: number): void {
  let [depth, containers, inString] = [0, 0, false];
  for (let i = 0; i < json.length; i++) {
    const character = json[i];
    if (character === '"') inString = !inString;
    else if (inString) i += character === "\\" ? 1 : 0;
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[") {
      if (++depth > LIMITS.jsonDepth)
        throw new Rejection(413, { message: `the body is nested more than ${LIMITS.jsonDepth} levels deep` });
      if (++containers > mostContainers)
        throw new Rejection(413, { message: `the body has more than ${grouped(mostContainers)} objects and arrays` });
    }
  }
}

/** Reads the body within a limit for the validator that follows, as JSON whatever type it claims: `curl -d` claims a form. */
export function limitedJson(mostBytes: number) {
  return createMiddleware(async (c, next) => {
    // A request whose keys are all optional needs no body.
    const body = (await readText(c.req.raw, mostBytes)) || "{}";
    refuseBulky(body, Math.floor(mostBytes / BYTES_A_CONTAINER));
    c.req.raw = new Request(c.req.url, { method: c.req.method, headers: { "content-type": "application/json" }, body });
    await next();
  });
}
