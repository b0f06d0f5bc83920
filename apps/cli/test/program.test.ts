import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratch } from "./built.ts";

describe("the command line", () => {
  it("prints the package's version", () => {
    const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
    expect(scratch().rowgate("--version")).toMatchObject({ status: 0, stdout: `${version}\n` });
  });

  it("lists its commands", () => {
    expect(scratch().rowgate("--help")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^ {2}check /m) });
  });

  it("shows the help and fails when it is given no command", () => {
    expect(scratch().rowgate()).toMatchObject({ status: 2, stderr: expect.stringContaining("Usage: rowgate") });
  });

  it("has examples in the help, and every flag of it in the manual", () => {
    const { status, stdout } = scratch().rowgate("check", "--help");
    expect(status).toBe(0);
    expect(stdout).toContain("$ rowgate check orders.csv -c orders.yaml");
    const flags = stdout.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm).filter((flag) => flag !== "--help");
    const manual = readFileSync(join(ROOT, "docs/check.md"), "utf8");
    expect(manual.match(/(?<=^\| `(-\w, )?)--[\w-]+/gm)).toEqual(flags);
  });

  it.each([
    ["chek", "Did you mean check?"],
    ["check a.csv", "--contract"],
    ["check -c c.yaml", "source"],
    ["check a.csv b.csv -c c.yaml", "too many arguments"],
    ["check a.csv -c c.yaml --dryrun", "Did you mean --dry-run?"],
    ["check a.csv -c c.yaml --format xml", "csv, tsv, jsonl, json"],
    ["check a.csv -c c.yaml --threads 0", "whole number"],
    ["check a.csv -c c.yaml --threads 1.5", "whole number"],
    ["check a.csv -c c.yaml --out ''", "empty"],
    ["check a.csv -c c.yaml --with customers.csv", "NAME=SOURCE"],
    ["check a.csv -c c.yaml --with t=a.csv --with t=b.csv", "given already"],
    ["check - -c c.yaml --with t=-", "standard input is named twice"],
  ])("exits with 2 on `rowgate %s`", (line, cause) => {
    const run = scratch().shell(`rowgate ${line}`);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
    expect(run.stderr).not.toMatch(/^\s+at /m);
  });

  it("does not pass on an escape code in a flag", () => {
    expect(scratch().rowgate("--\u001b[2J").stderr).toContain("--\\u001b[2J");
  });

  it("is quiet when its reader has gone", async () => {
    const { child, ended } = scratch().start("check", "--help");
    child.stdout.destroy();
    expect(await ended).toMatchObject({ status: 0, stderr: "" });
  });

  it.runIf(existsSync("/dev/full"))("fails when its output cannot be written", () => {
    const run = scratch().shell("rowgate --version > /dev/full");
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("no space left") });
  });
});
