import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./test/chromium.js";

export default defineConfig({
  testDir: "test",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // No test is timed, so these only end one that hangs.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: LAUNCH, viewport: { width: 1440, height: 900 }, screenshot: "only-on-failure" },
});
