// Saves a small workspace that the built command has made, with a row in every table, as `<version>.zip` beside this
// file. Run it for each release. One that was released is never made again: it stands for users' own.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { zipSync } from "fflate";

const ROOT = join(import.meta.dirname, "../../../..");
const BIN = join(ROOT, "dist/rowgate.cjs");
const CONTRACT = `dataset: orders
owner: data-team@example.com
upstream: [checkout]
max_quarantined: 50%
columns:
  id: { type: integer, unique: true }
  email: { pii: true }
  total: { type: decimal, min: 0 }
`;
const BATCH = "id,email,total\n1,a@example.com,9.50\n2,b@example.com,-1\n3,c@example.com,4.25\n";

const cwd = mkdtempSync(join(tmpdir(), "rowgate-"));
const write = (name, text) => writeFileSync(join(cwd, name), text);
const env = { ROWGATE_HOME: "home" };

async function rowgate(line, more) {
  const run = promisify(execFile)(process.execPath, [BIN, ...line.split(" ")], { cwd, env: { ...env, ...more } });
  return (await run).stdout.trim();
}

async function useCommands(receiver) {
  write("orders.yaml", CONTRACT);
  write("orders.csv", BATCH);
  write("wider.csv", BATCH.replaceAll("\n", ",web\n"));
  write("blocked.csv", "id,email,total,web\nx,a@example.com,1,web\n");
  await rowgate(`alert add ${receiver}`);
  for (const day of [1, 2, 3]) await rowgate(`check orders.csv -c orders.yaml --at 2026-08-0${day}`);
  write("orders.yaml", `${CONTRACT}derive:\n  vat: round(total * 0.2, 2)\n`);
  await rowgate("check wider.csv -c orders.yaml");
  await rowgate("incidents acknowledge 1 --note Asked");
  for (const source of ["blocked.csv", "absent.csv"]) await rowgate(`check ${source} -c orders.yaml`).catch(() => {});
  write("token.txt", await rowgate("token create --role admin --name keeper"));
}

async function useServer(url) {
  const headers = { authorization: `Bearer ${readFileSync(join(cwd, "token.txt"))}` };
  const send = async (method, path, body) => {
    const response = await fetch(`${url}/api/${path}`, { method, headers, body });
    if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  };
  await send("PUT", "datasets/stock/contract", "dataset: stock\ncolumns:\n  sku: {}\n");
  await send("POST", "datasets/stock/batches?filename=stock.csv", "sku\nA\nB\n");
  const source = readFileSync(join(ROOT, "exercises/40-tickets/solution.js"), "utf8");
  await send("POST", "exercises/tickets/submissions", JSON.stringify({ kind: "code", source }));
  await send("POST", "exercises/keep-first/solution", "{}");
}

// It turns every alert down, so that some stay in the outbox.
const receiver = createServer((_, response) => response.writeHead(503).end()).listen(0, "127.0.0.1");
await once(receiver, "listening");
await useCommands(`http://127.0.0.1:${receiver.address().port}/alerts`);
const server = spawn(process.execPath, [BIN, "serve", "--port", "0", "--json"], { cwd, env });
const [line] = await once(createInterface(server.stdout), "line");
await useServer(JSON.parse(line).url).finally(() => server.kill());
await once(server, "close");
receiver.close();
await rowgate("check orders.csv -c orders.yaml --at 2026-08-04", { ROWGATE_DB_URL: "away/history.db" });

const files = readdirSync(cwd, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => relative(cwd, join(parentPath, name)))
  .filter((name) => name.startsWith("home") || name === "token.txt");
const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const contents = Object.fromEntries(files.map((name) => [name, readFileSync(join(cwd, name))]));
writeFileSync(join(import.meta.dirname, `${version}.zip`), zipSync(contents));
rmSync(cwd, { recursive: true });
