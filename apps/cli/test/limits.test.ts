// Each limit of docs/limits.md on what a check reads, with the system holding the command to a cap on memory and time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { grouped, LIMITS } from "@rowgate/core";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { ROOT, scratch } from "./built.ts";

const MIB = 2 ** 20;
const CAP = `ulimit -c 0 -t 20 -d ${768 * 1024}`;
const CONTRACT = "dataset: d\ncolumns:\n  id: {}\n";

const many = (count, piece, glue = "") => Array.from({ length: count }, (_, i) => piece(i)).join(glue);
const nested = (depth) => `{"id":"a","x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}\n`;
const header = (columns) => `id,${many(columns - 1, (i) => `c${i}`, ",")}\n`;

function checked(source, contract = CONTRACT) {
  return scratch({ source, "c.yaml": contract }).shell(`${CAP}; rowgate check source -c c.yaml --threads 1 --dry-run`);
}

function workbook({ rows = "", strings = "", sheets = 1 }) {
  const relation = (kind, part) => `<Relationship Id="${kind}" Type="a/${kind}" Target="${part}.xml"/>`;
  const parts = {
    "_rels/.rels": `<all>${relation("officeDocument", "book")}</all>`,
    "_rels/book.xml.rels": `<all>${relation("worksheet", "sheet")}${relation("sharedStrings", "strings")}</all>`,
    "book.xml": `<workbook>${many(sheets, (i) => `<sheet name="s${i}" r:id="worksheet"/>`)}</workbook>`,
    "sheet.xml": `<worksheet><sheetData><row><c t="s"><v>0</v></c></row>${rows}</sheetData></worksheet>`,
    "strings.xml": `<sst><si><t>id</t></si><si><t>${"a".repeat(30_000)}</t></si>${strings}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

const LONG_CELL = '<c t="s"><v>1</v></c>';
const gzipBomb = () => Buffer.concat(Array(5000).fill(gzipSync("a\n".repeat(MIB))));

describe("a source", () => {
  it.each([
    ["a record", () => `id\n${"a".repeat(16 * MIB)}\n`],
    ["columns", () => `${header(10_000)}${"1,".repeat(9999)}1\n`],
    ["a name", () => `{"id":"a","${"k".repeat(8000)}":1}`],
    ["nesting", () => nested(256)],
    ["a workbook's rows of shared text", () => workbook({ rows: `<row>${LONG_CELL}</row>`.repeat(100) })],
  ])("is checked at the limit on %s", (_, source) => {
    expect(checked(source())).toMatchObject({ status: 0, stdout: expect.stringContaining(" 0 quarantined") });
  });

  it.each([
    ["a long record", () => `id\n${"a".repeat(40 * MIB)}\n`, "limit of 16 MiB"],
    ["a long JSON record", () => `{"id":"${"a".repeat(40 * MIB)}"}`, "limit of 16 MiB"],
    ["too many columns", () => header(10_001), "limit of 10,000"],
    ["too many keys", () => `{${many(200_000, (i) => `"k${i}":1`, ",")}}`, "limit of 10,000"],
    ["a long key", () => `{"${"k".repeat(8001)}":1}`, "8,000 characters"],
    ["a long name", () => `id,${"k".repeat(8001)}\n`, "8,000 characters"],
    ["one level too many", () => nested(257), "256 levels"],
    ["endless nesting", () => `{"id":${"[".repeat(MIB)}`, "256 levels"],
    ["keys of each record's own", () => many(300_000, (i) => `{"k${i % 2000}":1}\n`), "20 cells for each byte"],
    ["short records under a wide header", () => header(2000) + "1\n".repeat(MIB), "20 cells for each byte"],
    ["gzip of 10 GiB", gzipBomb, "500 times its size"],
    ["a workbook of padding", () => workbook({ strings: "<si/>".repeat(4 * MIB) }), "500 times its size"],
    [
      "a workbook of one text over and over",
      () => workbook({ rows: `<row>${LONG_CELL}</row>`.repeat(50_000) }),
      "500 times",
    ],
    ["a workbook's long row", () => workbook({ rows: `<row>${LONG_CELL.repeat(9000)}</row>` }), "limit of 16 MiB"],
    ["a workbook's far cell", () => workbook({ rows: '<row><c r="XFD2"><v>1</v></c></row>' }), "limit of 10,000"],
    ["a workbook's endless tag", () => workbook({ rows: `<row x="${"a".repeat(4 * MIB)}` }), "1,000,000 characters"],
    ["a workbook's endless text", () => workbook({ strings: `<si>${"<t>aaaaaaaa</t>".repeat(200_000)}` }), "1,000,000"],
    ["a workbook's endless nesting", () => workbook({ rows: "<a>".repeat(MIB) }), "256 levels"],
    ["one part for many sheets", () => workbook({ sheets: 5000 }), "two sheets"],
  ])("is refused for %s", (_, source, cause) => {
    expect(checked(source())).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

describe("a contract", () => {
  const withPattern = (pattern) => `dataset: d\ncolumns:\n  id: { pattern: '${pattern}' }\n`;
  const doubling = (twice) => `${CONTRACT}derive:\n  d0: id\n${many(40, (i) => `  d${i + 1}: ${twice(`d${i}`)}\n`)}`;

  it.each([
    ["its size", () => `#${"a".repeat(9 * MIB)}`, "larger than 8 MiB"],
    [
      "its aliases",
      () => `a0: &a0 a\n${many(30, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`)}`,
      "larger than 8 MiB",
    ],
    ["its brackets", () => `dataset: ${"[".repeat(4 * MIB)}`, "32 levels"],
    ["its lists", () => "- ".repeat(2 * MIB), "32 levels"],
    ["its columns", () => CONTRACT + many(10_000, (i) => `  c${i}: {}\n`), "more than 10,000 columns"],
    ["a deep expression", () => `${CONTRACT}derive: { d: "${"(".repeat(100_000)}" }`, "nested too deeply"],
    ["texts that it joins", () => doubling((last) => `${last} || ${last}`), "10,000 copies"],
    ["texts that it replaces", () => doubling((last) => `replace(${last}, 'a', 'aa')`), "10,000 copies"],
    ["a deep pattern", () => withPattern(`${"(".repeat(20_000)}a${")".repeat(20_000)}`), "100 groups"],
    ["a pattern's repeats", () => withPattern(`(${"|".repeat(50_000)}){9999}`), "20,000 parts"],
  ])("is refused for %s", (_, contract, cause) => {
    expect(checked("id\na\n", contract())).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });
});

it("has each of the engine's limits on the page of limits", () => {
  const page = readFileSync(join(ROOT, "docs/limits.md"), "utf8");
  const worded = Object.entries(LIMITS).map(([name, limit]) =>
    name.endsWith("Bytes") ? `${limit / MIB} MiB` : grouped(limit),
  );
  expect(worded.filter((figure) => !new RegExp(`(?<![\\d,])${figure}(?!,?\\d)`).test(page))).toEqual([]);
});
