import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { modelServer } from "../../api/test/model.ts";
import { BIN, scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";
import { served } from "./served.ts";

const FILES = { "a.csv": "id\n1\n", "c.yaml": "dataset: mine\ncolumns: { id: {} }\n" };
const withoutIds = (text) => text.replace(/\d{8}T\d{6}-\w{8}/g, "ID");

describe("rowgate brief", () => {
  it("prints what its page shows", () => {
    const { shell } = withExamples();
    const steps = commandsOf("docs/briefings.md");
    expect(steps).not.toHaveLength(0);
    for (const { command, output } of steps) expect(withoutIds(shell(command).stdout)).toBe(withoutIds(output));
  });

  it.each([
    ["brief", "there is no run yet"],
    ["brief nope", "there is no run `nope`"],
    ["brief --dataset nope", "there is no dataset `nope`"],
    ["brief a --dataset b", "not both"],
  ])("exits with 2 on `rowgate %s`", (line, cause) => {
    expect(scratch().shell(`rowgate ${line}`)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  });

  it("reads a shared server's", async () => {
    const { rowgate, url } = await served(FILES);
    rowgate("check", "a.csv", "-c", "c.yaml");
    expect(JSON.parse(rowgate("brief", "--server", url, "--json").stdout).happened).toContain("`mine` with 1 row");
  });

  it.each(["anthropic", "openai-compatible"])("keeps what %s wrote, and prints no escape code of it", async (name) => {
    const text = "Happened: It was published.\u001b[H\nChanged: Nothing.\nTo do: Nothing.";
    const { settings, requests } = await modelServer(name, { text });
    const { rowgate, path } = scratch(FILES);
    rowgate("check", "a.csv", "-c", "c.yaml");
    const env = { ...settings, ROWGATE_HOME: path(".rowgate") };
    const brief = (...flags) => promisify(execFile)(process.execPath, [BIN, "brief", ...flags], { env });

    const first = await brief();
    const stdout = expect.stringMatching(/^• What happened: It was published\.\\u001b\[H\n.*by the model small-1/s);
    expect(first).toEqual({ stdout, stderr: "" });
    expect(await brief()).toEqual(first);
    expect((await brief("--built-in")).stdout).not.toContain("model");
    expect(requests).toHaveLength(1);
  });
});
