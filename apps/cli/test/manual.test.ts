import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratch } from "./built.ts";
import { blocksOf, commandsOf, withExamples } from "./manual.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const PAGES = readdirSync(join(ROOT, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

const linksOf = (page) =>
  [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));

/** As GitHub names a page's headings. */
const anchorsOf = (page) =>
  read(page)
    .match(/(?<=^#+ ).*/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

describe("the manual", () => {
  it("shows the example's contract as it is", () => {
    expect(read("examples/orders/contract.yaml")).toContain(blocksOf("README.md", "yaml")[0]);
  });

  it.each([
    "check.md",
    "ci.md",
    "diff.md",
    "other-formats.md",
    "reading.md",
    "outputs.md",
    "sources.md",
    "publishing.md",
    "sql.md",
    "reconcile.md",
    "parquet.md",
    "hosting.md",
  ])("shows what the commands of %s print", (page) => {
    const { shell } = withExamples();
    const steps = commandsOf(`docs/${page}`);
    expect(steps).not.toHaveLength(0);
    for (const { command, output } of steps) {
      expect(shell(`cd examples/orders; exec 2>&1; ${command}`).stdout, command).toBe(output);
    }
  });

  it("shows what the README's command prints", () => {
    const [{ command, output }] = commandsOf("README.md");
    expect(withExamples().shell(command).stdout).toBe(output);
  });

  it("has a tutorial that goes as it says, in a folder with nothing but the file", () => {
    const { shell, read: readBack, write } = scratch({ "orders.csv": read("examples/orders/orders.csv") });
    const follow = ({ command, output }) => expect(shell(`exec 2>&1; ${command}`).stdout, command).toBe(output);
    const [first, ...rest] = commandsOf("docs/tutorial.md");
    follow(first);
    const [edits] = blocksOf("docs/tutorial.md", "diff");
    for (const [, old, fresh] of edits.matchAll(/^-(.*\n)((?:\+.*\n)+)/gm)) {
      expect(readBack("orders.yaml")).toContain(old);
      write("orders.yaml", readBack("orders.yaml").replace(old, fresh.replace(/^\+/gm, "")));
    }
    for (const step of rest) follow(step);
  });

  it("has a crontab whose jobs load a good batch in silence, and print a blocked one", () => {
    const { shell, write, read: readBack, path } = withExamples();
    const etl = path("examples/orders");
    write("examples/orders/load", '#!/bin/sh\nwc -l < "$1" >> loaded\n');
    const [crontab] = blocksOf("docs/scheduling.md", "crontab");
    const jobs = crontab.match(/(?<=^([\d*/]+ +){5})[a-z].*/gm);
    const run = (job) => shell(`chmod +x "${etl}/load"; ${job.replaceAll("/srv/etl", etl).replaceAll("\\%", "%")}`);
    expect(jobs).toHaveLength(4);
    for (const job of jobs) expect(run(job), job).toMatchObject({ status: 0, stdout: "", stderr: "" });

    write("examples/orders/orders.csv", "order_id\nORD-000001\n");
    expect(run(jobs[0]).stdout).toContain("orders: blocked");
    expect(readBack("examples/orders/loaded").trim()).toBe("35");
  });

  it.each(["README.md", "docs/install.md"])("names this version's tarball in %s", (page) => {
    const { version } = JSON.parse(read("package.json"));
    expect(new Set(read(page).match(/rowgate-\S+\.tgz/g))).toEqual(new Set([`rowgate-${version}.tgz`]));
  });

  it.each(["README.md", "docs/README.md"])("has every page listed in %s", (index) => {
    const listed = linksOf(index).map(({ file }) => file);
    expect(PAGES.filter((page) => page !== index && !listed.includes(page))).toEqual([]);
  });

  it.each(["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...PAGES])("has no dead link in %s", (page) => {
    const isLive = ({ file, anchor }) => existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
    expect(linksOf(page).filter((link) => !isLive(link))).toEqual([]);
  });
});
