import { RowgateError } from "@rowgate/core";
import { isPlainUrl } from "../http/url.ts";
import type { Environment } from "../workspace/folder.ts";

export interface Server {
  url: string;
  token?: string;
}

/** The shared server whose history is used, if one is named. */
export function serverOf({ ROWGATE_SERVER: url, ROWGATE_TOKEN }: Environment): Server | undefined {
  if (!url) return undefined;
  if (!isPlainUrl(url))
    throw new RowgateError({
      message: "the server's address is not a plain HTTP URL",
      hint: "Write it as https://rowgate.example.com, and put the token in ROWGATE_TOKEN.",
    });
  const token = ROWGATE_TOKEN?.trim() || undefined;
  // `fetch` would refuse it with a message that shows it.
  if (token && !/^[!-~]+$/.test(token)) throw new RowgateError({ message: "ROWGATE_TOKEN is not one token" });
  const { origin, pathname } = new URL(url);
  return { url: `${origin}${pathname}`.replace(/\/+$/, ""), token };
}
