// The only file that loads the AI SDK.

import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { counted } from "@rowgate/core";
import { APICallError, extractReasoningMiddleware, generateText, wrapLanguageModel } from "ai";
import type { Provider } from "./provider.ts";

// It would print them among a command's output.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Far more than three bullets need, since a reasoning model's thinking counts too. */
const MOST_TOKENS = 4000;

/** `fault` follows the words "The model". It has nothing of the provider's answer, which may repeat the key. */
export type Answer = { reply: string } | { fault: string };

/** It is asked once: someone is waiting, and the built-in briefing is at hand. */
export async function ask(provider: Provider, system: string, prompt: string): Promise<Answer> {
  const abortSignal = AbortSignal.timeout(Math.ceil(1000 * provider.seconds));
  try {
    const request = { system, prompt, abortSignal, maxRetries: 0, maxOutputTokens: MOST_TOKENS };
    const { text, finishReason } = await generateText({ model: modelOf(provider), ...request });
    if (finishReason === "stop") return { reply: text };
    return { fault: finishReason === "content-filter" ? "declined to answer" : "was cut off" };
  } catch (error) {
    if (abortSignal.aborted) return { fault: `did not answer within ${counted(provider.seconds, "second")}` };
    return { fault: faultOf(APICallError.isInstance(error) ? error.statusCode : undefined) };
  }
}

function modelOf({ protocol, model, url, key }: Provider) {
  // A redirect is never followed: the key and the facts go to the address that was given, or nowhere.
  const direct: typeof fetch = (input, init) => fetch(input, { ...init, redirect: "manual" });
  const settings = { baseURL: url, apiKey: key, fetch: direct };
  const create = protocol === "anthropic" ? createAnthropic : createOpenAICompatible;
  // Some open models think aloud before they answer.
  const middleware = extractReasoningMiddleware({ tagName: "think" });
  return wrapLanguageModel({ model: create({ name: protocol, ...settings }).languageModel(model), middleware });
}

function faultOf(status: number | undefined): string {
  if (status === undefined) return "could not be reached";
  if (status === 200) return "sent an answer that broke off or cannot be read";
  if (status === 401 || status === 403) return "refused ROWGATE_MODEL_KEY";
  if (status === 404) return "was not found under ROWGATE_MODEL at ROWGATE_MODEL_URL";
  return status === 429 ? "is rate-limited" : `failed with the HTTP status ${status}`;
}
