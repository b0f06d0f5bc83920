// A real workspace that lasts for one test, with the app on top of it and the real gate to fill it.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parseContract } from "@rowgate/core";
import { Examiner, readExercises } from "@rowgate/grader/exercises";
import { onTestFinished } from "vitest";
import { createToken } from "../src/access/tokens.ts";
import { createApp } from "../src/app.ts";
import { Classroom } from "../src/exercises/classroom.ts";
import { gateRecorded, Recorder } from "../src/recording/index.ts";
import { DAY, iso } from "../src/time.ts";
import { Uploads } from "../src/uploads/uploads.ts";
import { openWorkspace } from "../src/workspace/workspace.ts";

export const ORDERS = "dataset: orders\nmax_quarantined: 100%\ncolumns:\n  id: { type: integer, min: 0 }\n";

/** A file of that many good orders. */
export const orders = (rows) => `id\n${Array.from({ length: rows }, (_, id) => `${id}\n`).join("")}`;

const ROOT = join(import.meta.dirname, "../../..");
export const EXERCISES = readExercises(join(ROOT, "exercises"));
/** Its processes run from the bundle. */
const examiner = new Examiner(pathToFileURL(join(ROOT, "dist/examiner.js")));

const NOW = Math.floor(Date.now() / 1000) * 1000;
export const daysAgo = (days) => iso(NOW - days * DAY);

export function scratchHistory({ loopback = true, ...variables } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  const environment = { ROWGATE_HOME: join(folder, "home"), ...variables };
  const workspace = openWorkspace(environment);
  onTestFinished(() => {
    workspace.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const uploads = new Uploads(workspace, { bytes: 2 ** 20, queue: 2, seconds: 10, memory: 2 ** 32 });
  const classroom = new Classroom(workspace.db, EXERCISES, examiner);
  const app = createApp({ workspace, uploads, classroom, loopback });

  async function send(method, path, body, { token, ...headers } = {}) {
    const response = await app.request(`http://127.0.0.1:4280${path}`, {
      method,
      headers: { ...headers, ...(token && { authorization: `Bearer ${token}` }) },
      body: body?.constructor === Object || Array.isArray(body) ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    const isJson =
      /json/.test(response.headers.get("content-type") ?? "") && !response.headers.has("content-disposition");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  }

  /** Gates and records as `rowgate check` does, and gives the report. */
  async function check(content, { contract = ORDERS, ...options } = {}) {
    const recorder = await Recorder.open(environment);
    const all = { contract: parseContract(contract, "contract"), name: "batch.csv", out: join(folder, "out") };
    try {
      return (await gateRecorded(Readable.from([content]), { ...all, ...options }, recorder)).report;
    } finally {
      await recorder.finish();
    }
  }

  return {
    folder,
    workspace,
    db: workspace.db,
    send,
    check,
    get: async (path, headers) => (await send("GET", path, undefined, headers)).body,
    tokenOf: (role) => createToken(workspace.db, { role }, Date.now()).token,
    /** A batch of about 200 rows on each of the days from `first` to `last` ago. */
    async steady(first, last, options) {
      for (let day = first; day >= last; day--) await check(orders(200 + (day % 3)), { ...options, at: daysAgo(day) });
    },
  };
}

/** A webhook on loopback. It answers with `status`, and keeps what it accepts in `received`. */
export async function receiver() {
  const hook = { status: 200, received: [], requests: [], url: "" };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    hook.requests.push(request);
    if (hook.status === 200) hook.received.push(body);
    response.writeHead(hook.status).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${server.address().port}`;
  return hook;
}
