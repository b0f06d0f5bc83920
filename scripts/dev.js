// Serves the dashboard with hot reload, and the API, which is bundled and started again when its source changes.
// Usage: npm run dev -- [PORT]

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createServer, request } from "node:http";
import { createInterface } from "node:readline";
import { pipeline } from "node:stream";
import { fileURLToPath } from "node:url";
import { root } from "./npm.js";

const WATCHED = ["packages", "apps/api/src", "apps/cli/src"];
const [hostname, port] = ["127.0.0.1", Number(process.argv[2] ?? 4280)];
const pathOf = (name) => fileURLToPath(new URL(name, root));

let api;
async function restartApi() {
  if (api?.child.kill()) await once(api.child, "close");
  const args = [pathOf("dist/rowgate.cjs"), "serve", "--port", "0", "--url", `http://${hostname}:${port}`, "--json"];
  api = { child: spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] }) };
  for await (const line of createInterface(api.child.stdout)) return Object.assign(api, JSON.parse(line));
}

let turn = restartApi();
let timer;
function rebuild() {
  const { status } = spawnSync(process.execPath, [pathOf("scripts/bundle.js")], { stdio: "inherit" });
  if (status === 0) turn = turn.then(restartApi).then(() => console.log("The API has restarted."));
}
for (const folder of WATCHED) {
  watch(pathOf(folder), { recursive: true }, (_, name) => {
    if (!/(?<!\.test)\.(ts|sql)$/.test(name)) return;
    clearTimeout(timer);
    timer = setTimeout(rebuild, 100);
  });
}
process.on("exit", () => api.child.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());

/** Next's own rewrites add a forwarding header, at which the API asks for a token. This passes a request on as it is. */
async function forward(asked, answer) {
  await turn;
  if (!api.url) return answer.writeHead(502).end();
  const sent = request(api.url, { path: asked.url, method: asked.method, headers: asked.headers }, (reply) =>
    pipeline(reply, answer.writeHead(reply.statusCode, reply.headers), () => {}),
  );
  asked.pipe(sent.on("error", () => answer.destroy()));
}

process.env.NEXT_TELEMETRY_DISABLED = "1";
const { default: next } = await import("next");
const web = next({ dev: true, dir: pathOf("apps/web"), hostname, port });
await Promise.all([web.prepare(), turn]);
const render = web.getRequestHandler();
const server = createServer((asked, answer) =>
  (/^\/(api\/|metrics)/.test(asked.url) ? forward : render)(asked, answer),
);
await once(server.listen(port, hostname), "listening");
console.log(`Rowgate is at http://${hostname}:${port}, with the workspace ${api.workspace}`);
