import type { Api, ProblemBody } from "@rowgate/api";
import { hc } from "hono/client";

/** The server understood the request, and said what is wrong with it. */
export class Refusal extends Error {
  readonly status: number;
  readonly problems: ProblemBody["errors"];

  constructor({ status, detail, errors }: ProblemBody) {
    super(detail);
    this.status = status;
    this.problems = errors;
  }
}

/** Nothing answered, or only a proxy did. */
export class Unreachable extends Error {
  override readonly message = "The server cannot be reached.";
}

/** Any answer but a success is thrown. Path parameters are not escaped for you: pass them through `segment`. */
export const { api } = hc<Api>("/", { fetch: ask });

export const segment = encodeURIComponent;

async function ask(url: string | URL | Request, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch(() => {
    throw new Unreachable();
  });
  if (response.ok) return response;
  if (response.headers.get("content-type")?.startsWith("application/problem+json"))
    throw new Refusal(await response.json());
  if (response.status >= 500) throw new Unreachable();
  throw new Error(`Something other than Rowgate answered, with the status ${response.status}.`);
}
