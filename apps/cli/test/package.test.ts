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

const TYPED_USE = `
import { createReadStream } from "node:fs";
import { type Contract, check, loadContract, RowgateError } from "rowgate";

const contract: Contract = await loadContract({ dataset: "d", columns: { n: { type: "integer", gt: 0 } } });

const written = await check("a.csv", { contract });
written.files.quarantine satisfies string;
written.report.status satisfies "passed" | "warned" | "quarantined" | "blocked";
// @ts-expect-error: a blocked run has no clean file
written.files.clean satisfies string;
// @ts-expect-error: a count is no text, as it could be if the types had not resolved
written.report.rows.clean satisfies string;

const dry = await check(createReadStream("a.csv"), { contract: "c.yaml", dryRun: true });
// @ts-expect-error: a dry run has no files
dry.files.quarantine;

const inMemory = await check([{ n: 1 }], { contract: { dataset: "d", columns: { n: {} } } });
inMemory.quarantine[0]?.reasons satisfies string[] | undefined;
// @ts-expect-error: objects go to no file
inMemory.files;
// @ts-expect-error: nor to a folder
await check([{ n: 1 }], { contract, out: "out" });

// @ts-expect-error: a misspelt key
await loadContract({ dataset: "d", columns: { n: { maximun: 1 } } });
// @ts-expect-error: an unknown type
await loadContract({ dataset: "d", columns: { n: { type: "int32" } } });

new RowgateError({ message: "m" }).problems[0]?.place?.line satisfies number | undefined;
`;

describe("the packed package", () => {
  it.each(["nodenext", "preserve"])("has declarations that resolve with --module %s", (module) => {
    const { write, shell } = project();
    write("use.ts", TYPED_USE);
    expect(shell(`${TSC} --module ${module} --noEmit use.ts`)).toMatchObject({ status: 0, stdout: "" });
  });

  it("has a command that runs by itself", () => {
    const run = project().shell(
      "cd examples/orders; ../../node_modules/rowgate/dist/rowgate.js check orders.csv -c contract.yaml",
    );
    expect(run).toMatchObject({ status: 0, stderr: "" });
  });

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
