import { describe, expect, it } from "vitest";
import { scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";
import { served } from "./served.ts";

const dateOf = (day) => new Date(Date.UTC(2025, 1, 3 + day)).toISOString().slice(0, 10);
const LINES = Array.from({ length: 20 }, (_, day) => [dateOf(day), day === 17 ? 300 : 1000, day === 12 ? 400 : 0]);
const seriesOf = (lines, header = "at,rows,nulls") => `${header}\n${lines.join("\n")}\n`;
const alarmsOf = ({ stdout }) => JSON.parse(stdout).alarms.map(({ index, signal }) => `${index} ${signal}`);

describe("rowgate backtest", () => {
  const backtest = (text, ...flags) => scratch({ "s.csv": text }).rowgate("backtest", "s.csv", "--json", ...flags);

  it("lists the alarms of a series, and leaves nothing behind", () => {
    const { rowgate, contents } = scratch({ "s.csv": seriesOf(LINES) });
    const run = rowgate("backtest", "s.csv", "--json");
    expect([run.status, alarmsOf(run)]).toEqual([0, ["12 null_rate", "17 volume"]]);
    expect(Object.keys(contents())).toEqual(["s.csv"]);
  });

  it("replays in order of time, and counts places in the file's order", () => {
    expect(alarmsOf(backtest(seriesOf(LINES.toReversed())))).toEqual(["7 null_rate", "2 volume"]);
  });

  it("reads a series as a spreadsheet saves it", () => {
    const lines = LINES.map(([at, rows]) => `${rows};x;${at.split("-").reverse().join(".")}\r`);
    expect(alarmsOf(backtest(seriesOf(lines, "\ufeffDaily loads\r\nRows;Note;At\r")))).toEqual(["17 volume"]);
  });

  it("takes its settings from a contract", () => {
    const contract = "dataset: t\ncolumns: { a: {} }\nmonitors: { volume: off }";
    const { rowgate } = scratch({ "s.csv": seriesOf(LINES), "c.yaml": contract });
    expect(alarmsOf(rowgate("backtest", "s.csv", "-c", "c.yaml", "--json"))).toEqual(["12 null_rate"]);
  });

  it.each([
    ["a missing column", "day,rows\n2025-02-03,5\n", /s\.csv {2}the source lacks `at`/],
    ["a count that is no number", "at,rows\n2025-02-03,5\n2025-02-04,many\n", /s\.csv:3 .*"many"/],
    ["a negative count", "at,rows\n2025-02-03,-5\n", /s\.csv:2 .*-5/],
    ["more nulls than rows", "at,rows,nulls\n2025-02-03,5,6\n", /s\.csv:2 .*nulls <= rows/],
    ["no batches", "at,rows\n", /no records/],
  ])("refuses %s", (_, text, message) => {
    expect(backtest(text)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });

  it("says when there is no such file or dataset", () => {
    expect(scratch().rowgate("backtest", "ordres")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no file or recorded dataset named `ordres`"),
    });
  });

  it("replays all of a recorded history, and finds what its runs found", async () => {
    const { check } = await import("../../../dist/library.js");
    const { rowgate, write, path } = scratch({ "c.yaml": "dataset: t\ncolumns: { a: {} }" });
    const found = [];
    for (let day = 0; day < 70; day++) {
      write("t.csv", day < 5 ? `a\n${"x\n".repeat(100)}` : `a,b\n${"x,y\n".repeat(day === 65 ? 10 : 100)}`);
      const options = { contract: path("c.yaml"), out: path("out"), history: { home: path(".rowgate") } };
      const { report } = await check(path("t.csv"), { ...options, at: dateOf(day) });
      found.push(...report.monitors.map(({ signal }) => `${day} ${signal}`));
    }
    expect(found).toEqual(["5 schema", "65 volume"]);
    expect(alarmsOf(rowgate("backtest", "t", "--json"))).toEqual(found);
    expect(alarmsOf(rowgate("backtest", "t", "--json", "--last", "20"))).toEqual(["15 volume"]);
  });

  it("judges a dataset by its stored contract, here or on a server, unless it is given another", async () => {
    const plain = "dataset: t\ncolumns: { a: {} }\n";
    const files = {
      "plain.yaml": plain,
      "c.yaml": `${plain}monitors: { schema: off }`,
      "0.csv": "a\nx\n",
      "1.csv": "a,b\nx,y\n",
    };
    const { rowgate, url } = await served(files);
    for (const day of [0, 1]) rowgate("check", `${day}.csv`, "-c", "c.yaml", "--at", dateOf(day));
    expect(alarmsOf(rowgate("backtest", "t", "--json"))).toEqual([]);
    expect(alarmsOf(scratch().rowgate("backtest", "t", "--json", "--server", url))).toEqual([]);
    expect(alarmsOf(rowgate("backtest", "t", "--json", "-c", "plain.yaml"))).toEqual(["1 schema"]);
  });

  it("prints what monitors.md shows", () => {
    const [{ command, output }] = commandsOf("docs/monitors.md");
    expect(withExamples().shell(command).stdout).toBe(output);
  });
});
