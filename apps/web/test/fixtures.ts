// Each test has the built server to itself, on a copy of the seeded history. Any error in the page fails the test.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { seed } from "./seed.ts";

const BIN = join(import.meta.dirname, "../../../dist/rowgate.cjs");

function serverAt(home) {
  const env = { PATH: process.env.PATH, ROWGATE_HOME: home };
  let child: ChildProcess;
  return {
    url: "",
    rowgate: (...args) => execFileSync(process.execPath, [BIN, ...args], { env, encoding: "utf8" }),
    async start() {
      const args = [BIN, "serve", "--json", "--port", this.url ? new URL(this.url).port : "0"];
      child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "inherit"] });
      this.url = JSON.parse(await once(child.stdout, "data")).url;
    },
    stop: async () => child.kill("SIGKILL") && (await once(child, "close")),
  };
}

export const test = base.extend({
  isSeeded: [true, { option: true }],
  /** The browser logs each refused request, which is no fault where a test provokes one. */
  provokesRefusals: [false, { option: true }],

  folder: [
    async ({ browserName }, use) => {
      const folder = mkdtempSync(join(tmpdir(), `rowgate-${browserName}-`));
      await seed(join(folder, "seed"), join(folder, "out"));
      await use(folder);
      rmSync(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  async server({ folder, isSeeded }, use, { testId }) {
    if (isSeeded) cpSync(join(folder, "seed"), join(folder, testId), { recursive: true });
    const server = serverAt(join(folder, testId));
    await server.start();
    await use(server);
    await server.stop();
  },

  baseURL: ({ server }, use) => use(server.url),

  async page({ page, server, provokesRefusals }, use) {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
    page.on("request", (request) => request.url().includes(server.url) || faults.push(request.url()));
    page.on("console", (message) => {
      const isProvoked = provokesRefusals && message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !isProvoked) faults.push(`${message.text()} ${message.location().url}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function expectAccessible(page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const found = serious.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
  );
  expect.soft(found, page.url()).toEqual([]);
  expect
    .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), page.url())
    .toBeLessThanOrEqual(0);
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });

export async function pick(page, label, option) {
  await page.getByRole("combobox", { name: label }).click();
  await page.getByRole("option", { name: option }).click();
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

export async function lastRunOf(request, dataset) {
  return (await (await request.get(`/api/datasets/${encodeURIComponent(dataset)}`)).json()).last_run.id;
}
