import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { receiver } from "../../api/test/history.ts";
import { BIN, ROOT, scratch } from "./built.ts";
import { blocksOf } from "./manual.ts";

const withoutNumbers = (text) => text.replace(/\d+/g, "0");

describe("rowgate demo", () => {
  it("is what `npm start` runs: it serves from a folder of its own, and contacts nothing that is configured", async () => {
    const { folder, path, shell } = scratch();
    const { url: elsewhere, requests } = await receiver();
    const remote = ["ROWGATE_SERVER", "ROWGATE_DB_URL", "OPENLINEAGE_URL", "ROWGATE_MODEL_URL"];
    const env = {
      ...Object.fromEntries(remote.map((name) => [name, elsewhere])),
      ROWGATE_MODEL: "any",
      ROWGATE_MODEL_PROVIDER: "openai-compatible",
    };
    const { start } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")).scripts;
    const args = start.replace("node dist/rowgate.cjs ", "").split(" ");
    const child = spawn(process.execPath, [BIN, ...args, "--port", "0"], { cwd: folder, env });
    onTestFinished(() => void child.kill("SIGKILL"));

    const printed = String(await once(child.stdout, "data"));
    expect(withoutNumbers(printed)).toBe(withoutNumbers(blocksOf("docs/demo.md", "text")[0]));
    const get = async (route) => (await fetch(`${/http:\S+/.exec(printed)}/api/${route}`)).json();
    const [latest] = (await get("runs?dataset=payments")).items;
    expect(Date.now() - Date.parse(latest.at)).toBeLessThan(86_400_000);
    expect(await get(`runs/${latest.id}/briefing`)).toMatchObject({ model: null, note: null });
    child.kill("SIGINT");
    await once(child, "close");

    expect(requests).toEqual([]);
    expect(existsSync(path(".rowgate"))).toBe(false);
    expect(shell("ROWGATE_HOME=.rowgate-demo rowgate brief --dataset inventory").stdout).toContain(
      "add `sku_v2` to the `aliases` of `sku`",
    );
  });

  it("serves its own folder as it stands once a real run is saved there", async () => {
    const { folder, shell } = scratch({ "a.csv": "id\n1\n", "c.yaml": "dataset: mine\ncolumns: { id: {} }\n" });
    shell("ROWGATE_HOME=.rowgate-demo rowgate check a.csv -c c.yaml");
    const child = spawn(process.execPath, [BIN, "demo", "--port", "0"], { cwd: folder, env: {} });
    onTestFinished(() => void child.kill("SIGKILL"));

    const printed = String(await once(child.stdout, "data"));
    expect(printed).toContain("as you left it, since it has 1 real run");
    const { items } = await (await fetch(`${/http:\S+/.exec(printed)}/api/runs`)).json();
    expect(items).toMatchObject([{ dataset: "mine" }]);
  });

  it("exits with 2 in a workspace that has real runs", () => {
    const { rowgate } = scratch({ "a.csv": "id\n1\n", "c.yaml": "dataset: mine\ncolumns: { id: {} }\n" });
    rowgate("check", "a.csv", "-c", "c.yaml");
    const stderr = expect.stringContaining("has 1 real run");
    expect(rowgate("demo", "--no-serve")).toMatchObject({ status: 2, stdout: "", stderr });
  });
});
