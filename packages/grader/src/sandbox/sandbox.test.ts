import { describe, expect, it } from "vitest";
import { examiner, exercise } from "../../test/track.ts";

const tickets = exercise("tickets");
const run = (source, assignment = tickets) => examiner.mark(assignment, { kind: "code", source });

async function errorOf(source) {
  const { passed, f1, errors } = await run(source);
  expect({ passed, f1 }).toEqual({ passed: false, f1: 0 });
  return errors[0];
}

describe("code that misbehaves", () => {
  it.each([
    ["an endless loop", "function validate() { for (;;); }", /took too long/],
    ["an endless loop that catches errors", "for (;;) try { for (;;); } catch {}", /took too long/],
    [
      "a built-in loop that ignores the clock",
      "Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)",
      /took too long/,
    ],
    ["many small objects", "const all = []; for (;;) all.push({ n: all.length });", /too much memory/],
    ["a text that doubles", "let text = 'x'; for (;;) text += text;", /too much memory/],
    ["one huge array", "new Uint8Array(1e9)", /too much memory/],
    ["deep recursion", "function validate(record) { return validate(record); }", /kept calling itself/],
    ["recursion inside a built-in", "JSON.parse('['.repeat(1e6))", /kept calling itself/],
    ["`require`", "require('node:fs').readFileSync('batch.csv')", /cannot reach files, packages or the network/],
    ["`import`", "import fs from 'node:fs';\nfs.readFileSync('batch.csv');", /cannot reach files/],
    ["`fetch`", "fetch('/')", /`fetch` is not available/],
    ["`process`", "(() => {}).constructor('return process')()", /`process` is not available/],
    ["a thrown value that is no error", "throw 1n", /the code threw 1n/],
    [
      "a changed `JSON`",
      "JSON.stringify = () => '{\"flagged\":[[9999,[]]]}'; const validate = () => [];",
      /cannot be read/,
    ],
  ])("is stopped for %s, and the next submission is marked", async (_, source, message) => {
    expect((await errorOf(source)).message).toMatch(message);
    expect((await examiner.mark(exercise("pipeline"), exercise("pipeline").solution)).passed).toBe(true);
  });

  it("includes a contract whose text grows without bound", async () => {
    const grown = Array.from({ length: 3 }).reduce((inner) => `replace(${inner}, 'e', '${"e".repeat(100)}')`, "body");
    const source = JSON.stringify({
      dataset: "t",
      columns: { body: {} },
      checks: [{ name: "c", expect: `length(${grown}) > 0` }],
    });
    expect((await examiner.mark(tickets, { kind: "contract", source })).errors[0].message).toMatch(
      /more than 10,000 copies/,
    );
  });

  it("keeps the start of a flood of output", async () => {
    const { output, errors } = await run("for (let i = 0; ; i++) console.log('line', i);");
    expect(errors[0].message).toMatch(/took too long/);
    expect(output).toMatch(/^line 0\nline 1\n.*Only the first 8,000 characters are shown.\n$/s);
    expect(output.length).toBeLessThan(8100);
  });
});

describe("a mistake", () => {
  it.each([
    ["function validate(record) {\n  return [;\n}", 2, /^syntax error/],
    ["function validate(record) {\r\n\r\n  return [;\r\n}", 3, /^syntax error/],
    ["let a = 1;\nlet a = 2;", 2, /^syntax error/],
    ["type T = {\n  a: 1;\n};\nconst validate = (r: T) =>\n  r.nothing.length;", 5, /TypeError.*length/],
    ["function validate(record) {\n  return resons;\n}", 2, /'resons' is not defined/],
  ])("in %j is shown at line %i", async (source, line, message) => {
    expect(await errorOf(source)).toMatchObject({ line, message: expect.stringMatching(message) });
  });

  it.each([
    ["", "the code defines neither `validate` nor `validateBatch`"],
    ["function validate() {}", "`validate` returned nothing"],
    ["const validate = () => true", "`validate` returned true"],
    ["async function validate() { return []; }", "`validate` returned a promise"],
    ["const validateBatch = () => [5000]", "`validateBatch` returned a list with 5000 in it"],
  ])("in what %j returns is named", async (source, message) => {
    expect((await errorOf(source)).message).toBe(message);
  });
});

describe("code", () => {
  const { source } = tickets.solution;

  it.each([
    [
      "as a TypeScript export",
      source.replace("function validate(record)", "export function validate(record: any): string[]"),
    ],
    ["as a CommonJS export", `${source.replace("function validate", "function check")}\nmodule.exports = check;`],
    ["as reasons for each record", `${source}\nconst validateBatch = (all) => all.map((record) => validate(record));`],
    [
      "as positions",
      `${source}\nconst validateBatch = (all) => all.flatMap((one, i) => (validate(one).length ? i : []));`,
    ],
  ])("may answer %s", async (_, source) => {
    expect(await run(source)).toMatchObject({ passed: true, f1: 1, errors: [] });
  });

  it("sees no malformed record, starts afresh on each batch, and gets its output back", async () => {
    const { output, kinds } = await run(
      "let n = 0; function validateBatch(all) { console.log(++n, { all: all.length }); return []; }",
    );
    expect(output).toBe('1 {"all":990}\n'.repeat(3));
    expect(kinds.find(({ kind }) => kind === "malformed")).toMatchObject({ rows: 30, caught: 30 });
  });

  it("gets the companion tables", async () => {
    const source = `function validate(order, { customers }) {
      globalThis.ids ??= new Set(customers.map(({ id }) => id));
      return ids.has(order.customer_id) ? [] : ["orphan"];
    }`;
    const { kinds, false_positives } = await run(source, exercise("known-customers"));
    expect([kinds[0].kind, kinds[0].recall, false_positives]).toEqual(["orphan", 1, 0]);
  });
});
