// The package as npm installs it for a user: outside the checkout, and with its dependencies from the registry.

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { ROOT } from "./built.ts";
import { withExamples } from "./manual.ts";
import { servedIn } from "./served.ts";

/** Without what `npm run` has added, which would lend the checkout's settings and tools. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_/.test(name) || /registry|cache/.test(name)),
  ),
  PATH: process.env.PATH.split(":")
    .filter((folder) => !folder.includes("node_modules"))
    .join(":"),
  NODE_ENV: undefined,
};

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
const install = (cwd, ...args) => run(cwd, "npm", "install", "--prefer-offline", "--no-audit", ...args);

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-installed-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The repository is a new one, so that it holds changes which are not yet committed. */
async function gitUrlIn(folder) {
  const repository = join(folder, "rowgate.git");
  const git = (...args) => run(ROOT, "git", `--git-dir=${repository}`, "--work-tree=.", ...args);
  await run(folder, "git", "init", "--bare", repository);
  await git("add", "--all");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "--no-gpg-sign", "-m", "All");
  return `git+file://${repository}`;
}

async function fromTarball(folder) {
  const tarball = await run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder);
  await install(folder, "--global", "--prefix", folder, tarball.trim());
  return { bin: join(folder, "bin/rowgate"), home: join(folder, "lib/node_modules/rowgate") };
}

async function fromGit(folder) {
  writeFileSync(join(folder, "package.json"), "{}");
  await install(folder, await gitUrlIn(folder));
  return { bin: join(folder, "node_modules/.bin/rowgate"), home: join(folder, "node_modules/rowgate") };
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

describe.each([
  ["globally, from the tarball", fromTarball],
  ["into a project, from a git URL", fromGit],
])("installed %s", (_, installInto) => {
  const folder = temporaryFolder();
  const installed = {};
  beforeAll(async () => void Object.assign(installed, await installInto(folder)));

  function project() {
    const place = withExamples(installed.bin);
    place.write("package.json", '{ "type": "module" }');
    mkdirSync(place.path("node_modules"));
    symlinkSync(installed.home, place.path("node_modules/rowgate"));
    return place;
  }

  it("checks a batch, with a command that runs by itself, and records the run", () => {
    const { shell } = project();
    const checked = shell(`cd examples/orders; "${installed.bin}" check orders.csv -c contract.yaml`);
    expect(checked).toMatchObject({ status: 0, stdout: expect.stringContaining("34 clean"), stderr: "" });
    expect(shell("rowgate runs").stdout).toContain("orders.csv");
  });

  it("generates a batch, checks it on two threads, and grades the quarantine", () => {
    const graded = project().shell(`set -e
      rowgate generate payments --rows 300000 --out data
      rowgate check data/batch.csv -c data/contract.yaml --threads 2 --out gated
      rowgate grade gated/quarantine.csv --truth data/truth.json`);
    expect(graded).toMatchObject({ status: 0, stdout: expect.stringContaining("passed: F1 1.000"), stderr: "" });
  });

  it("writes and checks Parquet, in DuckDB", () => {
    const checked = project().shell(`set -e; cd examples/orders
      rowgate check orders.csv -c contract.yaml --out gated --out-format parquet > /dev/null
      rowgate check gated/clean.parquet -c contract.yaml`);
    expect(checked).toMatchObject({ status: 0, stdout: expect.stringContaining("34 received"), stderr: "" });
  });

  it("marks an exercise's code, in its sandbox", () => {
    const marked = project().shell(`set -e
      rowgate exercise start tickets work
      cp "${installed.home}"/exercises/*-tickets/solution.js work/*.js
      rowgate exercise submit work`);
    expect(marked).toMatchObject({ status: 0, stdout: expect.stringContaining("passed"), stderr: "" });
  });

  it("serves the dashboard and the API's reference with all that they load, and checks an upload", async () => {
    const { send } = await servedIn(project());
    for (const page of ["/", "/check/", "/api/docs"]) {
      const { status, body } = await send("GET", page);
      const assets = body.match(/(?<=(src|href)=")\/[^"]+\.(js|css)/g);
      expect(status, page).toBe(200);
      expect(assets.length, page).toBeGreaterThan(1);
      for (const asset of assets) expect((await send("GET", asset)).status, asset).toBe(200);
    }
    await send("PUT", "/api/datasets/stock/contract", "dataset: stock\ncolumns: { qty: { type: integer } }");
    const { body } = await send("POST", "/api/datasets/stock/batches?filename=a.csv", "qty\n1\n2\n");
    expect(body.report.rows).toMatchObject({ received: 2, clean: 2 });
  });

  it("has the licences of what is bundled in it", () => {
    const notices = readFileSync(join(installed.home, "dist/NOTICES.txt"), "utf8");
    for (const name of ["hono", "react", "yaml", "zod"]) expect(notices).toMatch(new RegExp(`^${name} \\d`, "m"));
    expect(notices).toContain("SIL OPEN FONT LICENSE");
  });

  it("is a library", () => {
    const { write, shell } = project();
    write(
      "use.js",
      `import { check } from "rowgate";
      const { report } = await check("examples/orders/orders.csv", { contract: "examples/orders/contract.yaml" });
      console.log(report.status);`,
    );
    expect(shell("node use.js")).toMatchObject({ status: 0, stdout: "quarantined\n", stderr: "" });
  });

  it.each(["nodenext", "preserve"])("has declarations that resolve with --module %s", (module) => {
    const { write, shell } = project();
    write("use.ts", TYPED_USE);
    const tools = join(ROOT, "node_modules");
    const flags = `--strict --target es2023 --module ${module} --types node --typeRoots "${tools}/@types" --noEmit`;
    expect(shell(`"${tools}/.bin/tsc" ${flags} use.ts`)).toMatchObject({ status: 0, stdout: "" });
  });
});

describe("a global install straight from a git URL", () => {
  const folder = temporaryFolder();

  it("fails with the command to run instead, where npm would leave a dead link", async () => {
    const installing = install(folder, "--global", "--prefix", folder, await gitUrlIn(folder));
    await expect(installing).rejects.toThrow("npm pack 'git+file:");
  });
});
