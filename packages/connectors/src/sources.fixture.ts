import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type ContractDefinition, defineContract } from "@rowgate/core";
import { onTestFinished } from "vitest";
import { gateFile } from "./gate-file.ts";

/** Files that last for one test, and a way to gate any of them with no limit on the quarantine. */
export function inFolder(files: Record<string, string | Uint8Array>, columns: ContractDefinition["columns"]) {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const contract = defineContract({ dataset: "d", max_quarantined: "100%", columns });
  async function check(source: string, out = "out") {
    const { report, files } = await gateFile(path(source), { contract, out: path(out), threads: 1 });
    const [clean, quarantine] = [files?.clean, files?.quarantine].map((file) => file && readFileSync(file, "utf8"));
    return { report, clean, quarantine };
  }
  return { path, write, check, read: (name: string) => readFileSync(path(name), "utf8") };
}
