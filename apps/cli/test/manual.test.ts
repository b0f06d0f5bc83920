import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "./built.ts";
import { blocksOf, commandsOf, withExamples } from "./manual.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const PAGES = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));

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
  ])("shows what the commands of %s print", (page) => {
    const { shell } = withExamples();
    const steps = commandsOf(`docs/${page}`);
    expect(steps).not.toHaveLength(0);
    for (const { command, output } of steps) {
      expect(shell(`cd examples/orders; exec 2>&1; ${command}`).stdout, command).toBe(output);
    }
  });

  it.each(["README.md", "CONTRIBUTING.md", ...PAGES.map((name) => `docs/${name}`)])(
    "has no dead link in %s",
    (page) => {
      const links = read(page).match(/(?<=\]\()(?!https?:)[\w./-]+(?=(#[\w-]*)?\))/g) ?? [];
      expect(links.filter((link) => !existsSync(join(ROOT, dirname(page), link)))).toEqual([]);
    },
  );
});
