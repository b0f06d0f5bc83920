import { defineConfig } from "vitest/config";
import usual from "./vitest.config.ts";

/** The tests that need Spark. Each file starts a cluster of its own, so they take turns. */
export default defineConfig({
  test: {
    ...usual.test,
    include: ["apps/cli/test/spark/*.spark.ts"],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
