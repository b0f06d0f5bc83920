import { defineConfig } from "vitest/config";
import usual from "./vitest.config.ts";

/** The tests that install the package with npm, and so need its registry. From a git URL, that is a whole build. */
export default defineConfig({
  test: { ...usual.test, include: ["apps/cli/test/installed.install.ts"], hookTimeout: 900_000 },
});
