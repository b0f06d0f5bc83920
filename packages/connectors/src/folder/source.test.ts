import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { inFolder } from "../sources.fixture.ts";

const columns = { id: { type: "integer", unique: true }, name: {} };
const places = (quarantine) =>
  parse(quarantine, { columns: true }).map((row) => `${row._line} ${row._reasons} ${row._details.split(",")[0]}`);

describe("a folder", () => {
  it("is one batch, whose files may each be saved in their own way", async () => {
    const { check } = inFolder(
      {
        "in/a.csv": "id,name\r\n1,a\r\n2,b",
        "in/b.csv.gz": gzipSync('Title\nName;ID\n"c\n,é";3\n\nd;2\nshort\n'),
        "in/deep/c.tsv": "id\tname\textra\n4\te\tx\n5,f,y\n",
        "in/empty.csv": "",
        "in/_SUCCESS": "",
        "in/README.md": "About",
      },
      columns,
    );
    const { clean, quarantine, report } = await check("in");
    expect(clean).toBe('id,name,extra\n1,a,\n3,"c\n,é",\n4,e,x\n');
    expect(places(quarantine)).toEqual([
      "3 id.unique in a.csv",
      "6 id.unique in b.csv.gz",
      "7 record.malformed in b.csv.gz",
      "3 record.malformed in deep/c.tsv",
    ]);
    expect(report.source).toMatchObject({ name: "in", files: 4, skipped_files: 1 });
  });

  it("is chosen from by a glob, and never holds its own outputs", async () => {
    const { check } = inFolder(
      { "[x]/a.csv": "id,name\n1,a\n", "[x]/b.jsonl": '{"id":2}', "[x]/d/c.csv": "id,name\n3,c\n" },
      columns,
    );
    expect((await check("[x]/*.csv")).report.rows.clean).toBe(1);
    for (const _ of [1, 2]) expect((await check("[x]/**/*.csv", "[x]/out")).clean).toBe("id,name\n1,a\n3,c\n");
    await expect(check("[x]", "[x]/out")).rejects.toThrow("b.jsonl is JSON and a.csv is a table");
    await expect(check("[x]/d", "[x]/d")).rejects.toThrow("which it reads");
    await expect(check("[x]/*.tsv")).rejects.toThrow("no file matches");
  });

  it("is refused if one file lacks a column, and blocked if it has no file", async () => {
    const { check } = inFolder(
      { "in/a.csv": "id,name\n1,a\n", "in/b.csv": "id,nam\n2,b\n", "none/.keep": "" },
      columns,
    );
    await expect(check("in")).rejects.toThrow("b.csv lacks `name`, which a.csv has");
    expect((await check("none")).report.status).toBe("blocked");
  });

  it("joins arrays, lines and documents of JSON", async () => {
    const files = {
      "in/a.json": '[\n {"id": 1},\n {"id":\n 2}\n]',
      "in/b.json": '{"id":3}\n{"id":4}',
      "in/c.json": '\ufeff{\n"id":5\n}',
    };
    const { clean } = await inFolder(files, { id: columns.id }).check("in");
    expect(
      clean
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).id),
    ).toEqual([1, 2, 3, 4, 5]);
  });

  it("has its documents routed one by one, and moved once they are mended", async () => {
    const broken = { "b.json": '{"id": 2, "name": "x\ny"}', "c.json": "", "d.json": '{\n  "id": 4,\n  "name": {\n' };
    const files = Object.entries({ ...broken, "a.json": '{\n  "id": 1,\n  "name": " é "\n}\n', "e.json": '{"id": 5}' });
    const { check, path, read, write } = inFolder(
      Object.fromEntries(files.map(([name, text]) => [`in/${name}`, text])),
      columns,
    );
    expect((await check("in")).report.rows).toMatchObject({ received: 5, clean: 2 });
    expect(readdirSync(path("out/clean"))).toEqual(["a.json", "e.json"]);
    expect(JSON.parse(read("out/clean/a.json"))).toEqual({ id: 1, name: "é" });
    for (const [name, text] of Object.entries(broken)) {
      expect([read(`out/quarantine/${name}`), read(`in/${name}`)]).toEqual([text, text]);
      expect(JSON.parse(read(`out/quarantine/${name}.reasons.json`)).reasons).toEqual(["record.malformed"]);
    }
    write("in/b.json", '{"id": 2}');
    write("in/e.json", '{"id": "five"}');
    await check("in");
    expect(readdirSync(path("out/clean"))).toEqual(["a.json", "b.json"]);
    expect(readdirSync(path("out/quarantine")).filter((name) => name.length === 6)).toEqual([
      "c.json",
      "d.json",
      "e.json",
    ]);
    await expect(check("out/quarantine")).rejects.toThrow("which it reads");
  });
});

it("refuses a Delta table, in whose files deleted rows live on", async () => {
  const { check } = inFolder({ "t/_delta_log/0.json": "{}", "t/part-0.csv": "id\n1\n" }, { id: {} });
  await expect(check("t")).rejects.toThrow("holds a Delta table");
});
