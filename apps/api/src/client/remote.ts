import { RowgateError } from "@rowgate/core";
import { hc } from "hono/client";
import { whyUnreachable } from "../alerts/post.ts";
import type { Api } from "../app.ts";
import type { ProblemBody } from "../http/problem.ts";
import { Rejection } from "../rejection.ts";
import type { Server } from "./place.ts";

/** How long a server may take to start its answer. A body that is streamed has no such limit. */
const LONGEST_WAIT_MS = 10_000;

/** The server understood the request and will never take it. */
const FINAL = [400, 409, 413, 422] as const;

/** The typed client of a shared server. Any answer but a success is thrown. */
export function clientOf(server: Server) {
  return hc<Api>(server.url, { fetch: (url: string | URL | Request, init?: RequestInit) => ask(server, url, init) });
}

async function ask({ url: address, token }: Server, url: string | URL | Request, init?: RequestInit) {
  const who = `the server at ${new URL(address).origin}`;
  const headers = new Headers(init?.headers);
  if (token) headers.set("authorization", `Bearer ${token}`);
  const signal = init?.signal ?? (init?.duplex ? undefined : AbortSignal.timeout(LONGEST_WAIT_MS));
  // A redirect is never followed: a report goes to the address that was given, or nowhere.
  const response = await fetch(url, { ...init, headers, signal, redirect: "error" }).catch((cause) => {
    throw new RowgateError({ message: `${who} cannot be reached: ${whyUnreachable(cause)}` }, { cause });
  });
  const type = response.headers.get("content-type") ?? "";
  const isFile = response.headers.has("content-disposition");
  if (response.status === 204 || (response.ok && (isFile || type.startsWith("application/json")))) return response;

  const text = await response.text();
  if (!type.startsWith("application/problem+json"))
    throw new RowgateError({ message: `${who} answered ${response.status}, and not as Rowgate does` });
  const { detail, errors }: ProblemBody = JSON.parse(text);
  const hint = response.status === 401 ? "Set ROWGATE_TOKEN to a token of that server." : errors[0]?.hint;
  const problem = { message: `${who} answered ${response.status}: ${detail}`, hint };
  const final = FINAL.find((status) => status === response.status);
  throw final ? new Rejection(final, problem) : new RowgateError(problem);
}
