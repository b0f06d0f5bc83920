import { readdirSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { scratch } from "./built.ts";

it("sweeps up after a killed `generate`, and spares one that is still going", async () => {
  const { start, rowgate, path } = scratch({ "data/notes.txt": "mine" });
  const staging = () => readdirSync(path("data"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const generateFew = () => expect(rowgate("generate", "orders", "--rows", "10", "--out", "data").status).toBe(0);
  const { child, ended } = start("generate", "orders", "--rows", "5000000", "--out", "data");
  await vi.waitUntil(() => staging().length > 0, { timeout: 30_000, interval: 10 });
  child.kill("SIGSTOP");
  generateFew();
  expect(staging()).toHaveLength(1);
  child.kill("SIGKILL");
  await ended;
  generateFew();
  expect(staging()).toEqual([]);
});
