// A model's server on loopback, which speaks Anthropic's Messages API and OpenAI's Chat Completions.

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const KEY = "key-for-tests";

const PROTOCOLS = {
  "/v1/messages": {
    admits: (headers) => headers["x-api-key"] === KEY && headers["anthropic-version"] === "2023-06-01",
    answer: (model, text, cut) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: [{ type: "text", text }],
      stop_reason: cut ? "max_tokens" : "end_turn",
      stop_sequence: null,
      usage: { input_tokens: 300, output_tokens: 60 },
    }),
    failure: (message) => ({ type: "error", error: { type: "api_error", message } }),
  },
  "/v1/chat/completions": {
    admits: (headers) => headers.authorization === `Bearer ${KEY}`,
    answer: (model, content, cut) => ({
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 1_780_000_000,
      model,
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: cut ? "length" : "stop" }],
      usage: { prompt_tokens: 300, completion_tokens: 60, total_tokens: 360 },
    }),
    failure: (message) => ({ error: { message, type: "api_error", param: null, code: null } }),
  },
};

/**
 * It answers with `text`, or with what that function makes of the facts. `cut` says that it ran out of tokens,
 * `status` fails, `silent` never answers, and `hangsUp` closes the connection half-way through.
 */
export async function modelServer(provider, { text, cut, status, silent, hangsUp }) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const protocol = PROTOCOLS[request.url];
    const code = protocol ? (protocol.admits(request.headers) ? (status ?? 200) : 401) : 404;
    if (silent) return;
    response.writeHead(code, { "content-type": "application/json", "retry-after": "20", location: request.url });
    if (code !== 200) return response.end(JSON.stringify(protocol?.failure(`No, with ${KEY}`)));

    const { content } = body.messages.at(-1);
    const reply = typeof text === "function" ? text(JSON.parse(content[0].text ?? content)) : text;
    const answer = JSON.stringify(protocol.answer(body.model, reply, cut));
    if (hangsUp) response.write(answer.slice(0, 100), () => response.destroy());
    else response.end(answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  onTestFinished(close);
  const settings = {
    ROWGATE_MODEL_PROVIDER: provider,
    ROWGATE_MODEL: "small-1",
    ROWGATE_MODEL_URL: `http://127.0.0.1:${server.address().port}/v1`,
    ROWGATE_MODEL_KEY: KEY,
  };
  return { settings, requests, close };
}
