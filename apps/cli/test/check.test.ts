import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { scratch } from "./built.ts";

const CONTRACT = `dataset: stock
max_quarantined: 50%
columns:
  sku: { required: true, unique: true }
  qty: { type: integer, min: 0 }
`;
const GOOD = "sku,qty\nA,1\nB,2\n";
const MIXED = "sku,qty\nA,1\nB,-2\nC,3\n";
const BAD = "sku,qty\nA,-1\nB,-2\n";
const OUT = "rowgate-out/stock";

const manyRows = (count) => `sku,qty\n${Array.from({ length: count }, (_, i) => `S${i},${(i % 50) - 1}\n`).join("")}`;

function stock(files = {}) {
  const place = scratch({ "c.yaml": CONTRACT, "good.csv": GOOD, "mixed.csv": MIXED, "bad.csv": BAD, ...files });
  return { ...place, check: (source, ...flags) => place.rowgate("check", source, "-c", "c.yaml", ...flags) };
}

/** A folder in which one run has published, and a way to assert that nothing has changed since. */
function afterGoodRun(files) {
  const place = stock(files);
  expect(place.check("good.csv").status).toBe(0);
  const published = place.contents(OUT);
  const expectUntouched = () => {
    expect(place.contents(OUT)).toEqual(published);
    expect(place.contents("tmp")).toEqual({});
  };
  return { ...place, expectUntouched };
}

describe("a run", () => {
  it("publishes the clean rows, quarantines the rest and exits with 0", () => {
    const { check, contents } = stock();
    const run = check("mixed.csv");
    expect(run).toMatchObject({ status: 0, stderr: "" });
    expect(run.stdout).toMatch(/^● stock: published, with 1 row quarantined\n/);
    expect(run.stdout).toContain(`${OUT}/clean.csv`);

    const files = contents(OUT);
    expect(Object.keys(files).sort()).toEqual(["clean.csv", "quarantine.csv", "report.json"]);
    expect(files["clean.csv"]).toBe("sku,qty\nA,1\nC,3\n");
    expect(parse(files["quarantine.csv"], { columns: true, bom: true })).toMatchObject([
      { _row: "1", _line: "3", _reasons: "qty.min", sku: "B", qty: "-2" },
    ]);
  });

  it("exits with 1 when blocked, and keeps the last good output", () => {
    const { check, read } = afterGoodRun();
    const run = check("bad.csv");
    expect(run.status).toBe(1);
    expect(run.stdout).toContain("max_quarantined");
    expect(run.stdout).toContain(`${OUT}/clean.csv is from an earlier run`);
    expect(read(`${OUT}/clean.csv`)).toBe(GOOD);
    expect(JSON.parse(read(`${OUT}/report.json`))).toMatchObject({ status: "blocked", published: false });
  });

  it("prints the report and nothing else with --json", () => {
    const { check, read } = stock();
    const report = JSON.parse(check("mixed.csv", "--json", "--out", "o", "--at", "2026-08-05T04:00:00+02:00").stdout);
    expect(report).toEqual(JSON.parse(read("o/report.json")));
    expect(report).toMatchObject({ at: "2026-08-05T02:00:00Z", rows: { received: 3, clean: 2, quarantined: 1 } });
  });

  it.each([
    ["mixed.csv", 0, "would be published"],
    ["bad.csv", 1, "would be blocked"],
  ])("gives the verdict on %s with --dry-run, and writes nothing", (source, status, verdict) => {
    const { check, contents, path } = stock();
    const before = contents();
    expect(check(source, "--dry-run")).toMatchObject({ status, stdout: expect.stringContaining(verdict) });
    expect(contents()).toEqual(before);
    expect(existsSync(path("rowgate-out"))).toBe(false);
  });

  it("keeps its exit status when its reader has gone", async () => {
    const { child, ended } = stock().start("check", "bad.csv", "-c", "c.yaml");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 1, stderr: "" });
  });

  it.each([[[]], [["--json"]]])("prints no control code from the file, with flags %j", (flags) => {
    const { stdout } = stock({ "odd.csv": "sku,qty\nA,1\nB,\u001b[2J\u009b\u202e\n" }).check("odd.csv", ...flags);
    expect(stdout).toContain("[2J");
    for (const code of "\u001b\u009b\u202e") expect(stdout).not.toContain(code);
  });

  it("gives the same outputs on one thread as on several", () => {
    const { check, read } = stock({ "many.csv": manyRows(1_500_000) });
    for (const threads of ["1", "3"]) expect(check("many.csv", "--threads", threads, "--out", threads).status).toBe(0);
    expect(JSON.parse(read("3/report.json")).rows).toMatchObject({ clean: 1_470_000, quarantined: 30_000 });
    // A failure prints no diff of files this large.
    for (const file of ["clean.csv", "quarantine.csv"]) expect(read(`3/${file}`) === read(`1/${file}`)).toBe(true);
  });
});

describe("a source", () => {
  const JSON_LINES = '{"sku":"A","qty":1}\n{"sku":"B","qty":2}\n';

  it.each([
    ["standard input", "cat good.csv | rowgate check -"],
    ["redirected input", "rowgate check - < good.csv"],
    ["a pipe with a name", "rowgate check <(cat good.csv)"],
    ["a gzipped file", "rowgate check good.csv.gz"],
    ["gzipped standard input", "cat good.csv.gz | rowgate check -"],
    ["JSON Lines under another name", "rowgate check lines.txt --format jsonl --out-format csv"],
    ["a file with its own separator", "rowgate check carets.csv --delimiter ^"],
    ["a file with tabs", "rowgate check tabs.txt --delimiter tab --out-format csv"],
  ])("can be %s", (_, line) => {
    const { shell, read } = stock({
      "good.csv.gz": gzipSync(GOOD),
      "lines.txt": JSON_LINES,
      "carets.csv": GOOD.replaceAll(",", "^"),
      "tabs.txt": GOOD.replaceAll(",", "\t"),
    });
    expect(shell(`${line} -c c.yaml`)).toMatchObject({ status: 0, stderr: "" });
    expect(read(`${OUT}/clean.csv`)).toBe(GOOD);
  });

  it("is decoded as --encoding says, which the summary suggests", () => {
    const { check, read } = stock({ "old.csv": Buffer.from("sku,qty\nA,1\n\x80\xe9,2\n", "latin1") });
    expect(check("old.csv").stdout).toContain("--encoding windows-1252");
    expect(check("old.csv", "--encoding", "windows-1252").status).toBe(0);
    expect(read(`${OUT}/clean.csv`)).toBe("sku,qty\nA,1\n€é,2\n");
  });

  it.each(["known=skus.csv", "known=- < skus.csv"])("is checked against --with %s", (companion) => {
    const contract = CONTRACT.replace("unique: true", "references: known.sku");
    const { shell, read } = stock({ "c.yaml": contract, "skus.csv": "sku\nB\n" });
    expect(shell(`rowgate check good.csv -c c.yaml --with ${companion}`).status).toBe(0);
    expect(read(`${OUT}/clean.csv`)).toBe("sku,qty\nB,2\n");
  });
});

describe("a run that cannot happen", () => {
  const files = {
    "faulty.yaml": "dataset: stock\ncolumns:\n  qty: { type: integer, maximun: 5 }\n  sku: { type: strng }\n",
    "picture.csv": Buffer.concat([Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), Buffer.alloc(600)]),
    "cut.csv.gz": gzipSync(manyRows(5000)).subarray(0, 2000),
    "many.csv": manyRows(50_000),
  };

  it.each([
    [
      "a faulty contract",
      "rowgate check good.csv -c faulty.yaml",
      /faulty\.yaml:3:25.*maximun.*faulty\.yaml:4:.*strng/s,
    ],
    ["a missing contract", "rowgate check good.csv -c absent.yaml", /absent\.yaml/],
    ["a missing source", "rowgate check absent.csv -c c.yaml", /absent\.csv/],
    ["an unreadable source", "rowgate check good.csv/inside.csv -c c.yaml", /inside\.csv/],
    ["a binary source", "rowgate check picture.csv -c c.yaml", /binary|not text/],
    ["a gzip file that is cut off", "rowgate check cut.csv.gz -c c.yaml", /cut\.csv\.gz/],
    ["a time that is none", "rowgate check good.csv -c c.yaml --at yesterday", /yesterday/],
    ["an unknown encoding", "rowgate check good.csv -c c.yaml --encoding klingon", /klingon/],
    ["a separator of two characters", "rowgate check good.csv -c c.yaml --delimiter ';;'", /;;/],
    ["a file in place of the output folder", "rowgate check good.csv -c c.yaml --out bad.csv", /bad\.csv/],
    ["an output that is the source", `rowgate check ${OUT}/clean.csv -c c.yaml`, /clean\.csv/],
    ["no room for the output", "ulimit -f 100; rowgate check many.csv -c c.yaml", /too large|limit/],
    ["no room to hold a stream", "ulimit -f 100; cat many.csv | rowgate check - -c c.yaml", /too large|limit/],
  ])("exits with 2 on %s, names the cause and changes nothing", (_, line, cause) => {
    const { shell, expectUntouched } = afterGoodRun(files);
    const run = shell(line);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
    expect(run.stderr).not.toMatch(/^\s+at /m);
    expectUntouched();
  });

  it.each(["SIGINT", "SIGTERM"])("leaves nothing behind on %s", async (signal) => {
    const { start, expectUntouched } = afterGoodRun();
    const { child, ended } = start("check", "-", "-c", "c.yaml");
    // This is more than a pipe holds, so the run is under way once it is written. The pipe stays open.
    await new Promise((written) => child.stdin.write(manyRows(2_000_000), written));
    child.kill(signal);
    expect(await ended).toMatchObject({ signal, stderr: "" });
    expectUntouched();
  });
});
