// Which model is configured. No other program's variables are read, so a key that is lying about turns nothing on.

import { isPlainUrl } from "../http/url.ts";
import type { Environment } from "../workspace/folder.ts";

export interface Provider {
  protocol: "anthropic" | "openai-compatible";
  model: string;
  url: string;
  key?: string;
  seconds: number;
}

export const LONGEST_WAIT_SECONDS = 120;

/** `fault` follows the words "The model". */
export function providerOf(environment: Environment): Provider | { fault: string } | undefined {
  const setting = (name: string) => environment[`ROWGATE_MODEL${name}`]?.trim() || undefined;
  const [model, protocol, key] = ["", "_PROVIDER", "_KEY"].map(setting);
  if (model === undefined && protocol === undefined) return undefined;

  const needs = (what: string) => ({ fault: `is not set up: it needs ROWGATE_MODEL${what}` });
  const url = setting("_URL") ?? (protocol === "anthropic" ? "https://api.anthropic.com/v1" : "");
  const seconds = Number(setting("_TIMEOUT") ?? 30);
  if (model === undefined) return needs(" to name it");
  if (protocol !== "anthropic" && protocol !== "openai-compatible")
    return needs("_PROVIDER to be `anthropic` or `openai-compatible`");
  if (!isPlainUrl(url)) return needs("_URL to be a URL such as http://localhost:11434/v1");
  if (key === undefined ? protocol === "anthropic" : !/^[!-~]+$/.test(key)) return needs("_KEY to be one key");
  if (!(seconds > 0 && seconds <= LONGEST_WAIT_SECONDS))
    return needs(`_TIMEOUT to be a number of seconds up to ${LONGEST_WAIT_SECONDS}`);
  return { protocol, model, url, key, seconds };
}
