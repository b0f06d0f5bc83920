// The package as `npm pack` makes it, in a project that has nothing else of the checkout.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT } from "./built.ts";
import { blocksOf, withExamples } from "./manual.ts";

const TSC = `"${join(ROOT, "node_modules/.bin/tsc")}" --strict --target es2023 --types node`;

function project() {
  const place = withExamples();
  const env = { ...process.env, ROWGATE_SETTING_UP: "1" };
  execFileSync("npm", ["pack", "--silent", "--pack-destination", place.folder], { cwd: ROOT, env });
  place.shell("mkdir node_modules && tar -xzf rowgate-*.tgz && mv package node_modules/rowgate");
  place.write("package.json", '{ "type": "module" }');

  const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of [...Object.keys(dependencies), "@types/node"]) {
    const link = place.path(`node_modules/${name}`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), link);
  }
  return place;
}

describe("the packed package", () => {
  it("compiles the manual's examples, which print what their comments say", () => {
    const { write, shell } = project();
    const examples = ["README.md", "docs/library.md", "docs/generating.md", "docs/grading.md"].flatMap((page) =>
      blocksOf(page, "ts"),
    );
    expect(examples).not.toHaveLength(0);
    for (const [index, example] of examples.entries()) write(`example-${index}.ts`, example);
    expect(shell(`${TSC} --module nodenext example-*.ts`)).toMatchObject({ status: 0, stdout: "" });

    for (const [index, example] of examples.entries()) {
      const stdout = example.match(/(?<=\/\/ → ).*\n/g).join("");
      expect(shell(`FORCE_COLOR=0 node example-${index}.js`), example).toMatchObject({ status: 0, stdout });
    }
  });
});
