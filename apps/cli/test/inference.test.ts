import { execFile } from "node:child_process";
import { Readable } from "node:stream";
import { promisify } from "node:util";
import { gateBytes, parseContract } from "@rowgate/core";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { modelServer } from "../../api/test/model.ts";
import { coverage, generateBatch, infer } from "../src/library.ts";
import { BIN, scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";
import { served } from "./served.ts";

const sourceOf = ({ batch }) => Readable.from([batch]);
const SALES = `email,price,discount\n${Array.from({ length: 50 }, (_, i) => `ann${i}@example.com,${i + 10},${i % 7}\n`).join("")}`;

describe.each(["orders", "payments", "tickets", "signups"])("on the scenario %s", (scenario) => {
  it("a contract from one dirty batch finds the defects of another", async () => {
    const [first, next] = await Promise.all([1, 2].map((seed) => generateBatch(scenario, { rows: 5000, seed })));
    const { contract } = await infer(sourceOf(first), { name: first.name });
    const options = { contract: parseContract(contract, "contract"), name: next.name };
    const { report, quarantine } = await gateBytes(Buffer.from(next.batch), options);
    const flagged = Buffer.from(quarantine)
      .toString()
      .match(/^\d+(?=,\d+,)/gm)
      .map(Number);
    const bad = new Set(next.truth.defects.map(({ row }) => row));
    const right = flagged.filter((row) => bad.has(row)).length;
    expect((2 * right) / (flagged.length + bad.size)).toBeGreaterThanOrEqual(0.95);
    expect((flagged.length - right) / (5000 - bad.size)).toBeLessThan(0.001);
    expect(report.status).toBe("quarantined");
  });

  it("infer counts the rules that a check then reports", async () => {
    const batch = await generateBatch(scenario, { rows: 300, seed: 4 });
    const { contract, rule_count } = await infer(sourceOf(batch), { name: batch.name });
    const options = { contract: parseContract(contract, "contract"), name: batch.name };
    expect((await gateBytes(Buffer.from(batch.batch), options)).report.checks).toHaveLength(rule_count);
  });

  it("the suggestions of coverage close every gap", async () => {
    const batch = await generateBatch(scenario, { rows: 600, seed: 3 });
    const names = Object.keys(parse(batch.contract).columns);
    const contract = { dataset: scenario, columns: Object.fromEntries(names.map((name) => [name, {}])), checks: [] };
    const before = await coverage(sourceOf(batch), { name: batch.name, contract });
    expect(before.score).toBe(0);
    for (const { column, suggestion, under } of before.gaps) {
      if (under === "checks") contract.checks.push(parse(suggestion));
      else Object.assign(contract.columns[column], parse(suggestion)[column]);
    }
    expect((await coverage(sourceOf(batch), { name: batch.name, contract })).gaps).toEqual([]);
  });
});

describe("rowgate coverage", () => {
  it("finds that `payments` lacks its cross-field rule, and fails below --min", async () => {
    const { batch, contract } = await generateBatch("payments", { seed: 1 });
    const { rowgate } = scratch({ "a.csv": batch, "c.yaml": stringify({ ...parse(contract), checks: undefined }) });
    const { status, stdout } = rowgate("coverage", "a.csv", "-c", "c.yaml", "--json", "--min", "90%");
    expect(status).toBe(1);
    expect(JSON.parse(stdout).gaps.at(-1)).toMatchObject({
      column: "line_total",
      kind: "mismatch",
      suggestion: "{ name: line_total_matches, expect: abs(line_total - qty * unit_price) <= 0.01 }",
    });
  });

  it("reads a file that has no header", async () => {
    const lines = Array.from({ length: 20 }, (_, i) => `${i},x\n`);
    const contract = { dataset: "a", header: false, columns: { id: { type: "integer" }, tag: {} } } as const;
    expect((await coverage(Readable.from(lines), { contract })).rows).toBe(20);
  });

  it("suggests no other type for a column of numbers, and tries a latitude off the globe", async () => {
    const records = Array.from({ length: 60 }, (_, i) => ({ price: i + 1, lat: i - 30.5 }));
    const columns = { price: { type: "integer" }, lat: { type: "decimal" } } as const;
    const { gaps } = await coverage(records, { contract: { dataset: "a", columns } });
    expect(gaps.filter(({ kind }) => /negative|too_small/.test(kind)).map(({ suggestion }) => suggestion)).toEqual([
      "price: { min: 0 }",
      "lat: { min: -90 }",
    ]);
  });

  it("counts a rule that only warns as a gap, and shows no value of a `pii` column", async () => {
    const records = Array.from({ length: 60 }, (_, i) => ({ qty: i, faith: ["red", "blue"][i % 2] }));
    const columns = { qty: { type: "integer", min: 0, on_fail: "warn" }, faith: { pii: true } } as const;
    const { gaps } = await coverage(records, { contract: { dataset: "a", columns } });
    expect(gaps.find(({ kind }) => kind === "negative")?.suggestion).toBe("qty: { min: 0, on_fail: quarantine }");
    expect(JSON.stringify(gaps)).not.toContain("blue");
  });
});

describe("the commands", () => {
  it("print what their page shows", () => {
    const { shell } = withExamples();
    const steps = commandsOf("docs/inference.md");
    expect(steps).not.toHaveLength(0);
    for (const { command, output } of steps) expect(shell(`cd examples/orders; ${command}`).stdout).toBe(output);
  });

  it.each([
    ["check a.csv", "rowgate infer SOURCE"],
    ["infer a.csv --out c.yaml", "c.yaml exists already"],
    ["infer a.csv --out a.csv --force", "is the source itself"],
    ["infer a.csv --ai", "it needs ROWGATE_MODEL"],
    ["coverage a.csv -c c.yaml", "the source lacks `id`"],
  ])("exit with 2 on `rowgate %s`, and change nothing", (line, cause) => {
    const files = { "a.csv": SALES, "c.yaml": "dataset: mine\ncolumns: { id: {}, price: {} }\n" };
    const { shell, contents } = scratch(files);
    expect(shell(`rowgate ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
    expect(contents()).toEqual(files);
  });

  it.each(["anthropic", "openai-compatible"])("ask a model through %s, and send it no rows", async (provider) => {
    const text = JSON.stringify([{ column: "discount", name: "within_price", expect: "discount <= price", why: "so" }]);
    const { settings, requests } = await modelServer(provider, { text });
    const options = { cwd: scratch({ "a.csv": SALES }).folder, env: { ...process.env, ...settings } };
    const { stdout } = await promisify(execFile)(process.execPath, [BIN, "infer", "a.csv", "--ai"], options);
    expect(stdout).toContain("expect: discount <= price # from the model: so; flags none");
    expect(JSON.stringify(requests)).not.toContain("example.com");
  });
});

it("a server infers, and measures coverage on a sent file or on the latest upload", async () => {
  const { send } = await served({});
  const days = `day,qty\n${Array.from({ length: 28 }, (_, i) => `${i + 1}.03.2026,${i}\n`).join("")}`;
  const proposal = await send("POST", "/api/infer?filename=Stock.csv", days);
  expect(parse(proposal.body.contract)).toMatchObject({ dataset: "stock", columns: { day: { format: "d.M.yyyy" } } });
  expect((await send("POST", "/api/infer", "")).status).toBe(400);

  await send(
    "PUT",
    "/api/datasets/stock/contract",
    "dataset: stock\ncolumns: { day: { type: date, format: d.M.yyyy, required: true } }",
  );
  expect(await send("GET", "/api/datasets/stock/coverage")).toEqual({ status: 200, body: null });
  const sent = await send("POST", "/api/datasets/stock/coverage", days);
  expect(sent.body).toMatchObject({
    score: 0.5,
    gaps: [
      { column: "qty", kind: "wrong_type" },
      { column: "qty", kind: "missing" },
    ],
  });
  await send("POST", "/api/datasets/stock/batches", days);
  expect(await send("GET", "/api/datasets/stock/coverage")).toEqual(sent);
});

it("a server's coverage shows only an admin what was masked in an upload", async () => {
  const { send, tokenOf } = await served({});
  const [admin, writer] = ["admin", "writer"].map(tokenOf);
  const put = (columns, token) => send("PUT", "/api/datasets/d/contract", `dataset: d\ncolumns: ${columns}`, token);
  const measure = (token) => send("GET", "/api/datasets/d/coverage", undefined, token);
  const rows = Array.from({ length: 60 }, (_, i) => `WARD-${1000 + i},${["red", "blue"][i % 2]}\n`);
  await put("{ bed: { pii: true } }", admin);
  await send("POST", "/api/datasets/d/batches", `bed,faith\n${rows.join("")}`, admin);
  const { body } = await measure(writer);
  expect(body.gaps.map(({ kind }) => kind)).toContain("malformed");
  expect(JSON.stringify(body)).not.toMatch(/WARD|blue/);

  await put("{ bed: { pii: true }, faith: {} }", writer);
  expect((await measure(writer)).status).toBe(403);
  expect(JSON.stringify((await measure(admin)).body)).toContain("blue");
});

it("a server's coverage confirms no writer's guess at a `pii` value", async () => {
  const { send, tokenOf } = await served({});
  const [admin, writer] = ["admin", "writer"].map(tokenOf);
  const codes = (rows) => `code\n${Array.from({ length: rows }, (_, i) => `C${i}\n`).join("")}`;
  for (const [name, keys] of Object.entries({ known: "", d: "pii: true, references: known.code" })) {
    await send("PUT", `/api/datasets/${name}/contract`, `dataset: ${name}\ncolumns: { code: { ${keys} } }`, admin);
    await send("POST", `/api/datasets/${name}/batches`, codes(30), admin);
  }
  const measure = () => send("GET", "/api/datasets/d/coverage", undefined, writer);
  expect((await measure()).body.rows).toBe(30);
  await send("POST", "/api/datasets/known/batches", codes(29), writer);
  expect((await measure()).status).toBe(403);
});

it("a server measures coverage on no upload with a mistyped year, once a real one has come", async () => {
  const { send, get } = await served({});
  const ids = (rows) => `id\n${Array.from({ length: rows }, (_, id) => `${id}\n`).join("")}`;
  await send("PUT", "/api/datasets/d/contract", "dataset: d\ncolumns: { id: {} }");
  await send("POST", "/api/datasets/d/batches?at=2926-01-01", ids(20));
  await send("POST", "/api/datasets/d/batches", ids(30));
  expect((await get("/api/datasets/d/coverage")).rows).toBe(30);
});
