import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

const home = mkdtempSync(join(tmpdir(), "rowgate-test-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));

export default defineConfig({
  test: {
    include: ["{packages,apps,bench,scripts}/**/*.test.{ts,js}"],
    // No test's run reaches the history, server, lineage or model that its developer has set up.
    env: {
      ROWGATE_HOME: home,
      ROWGATE_DB_URL: "",
      ROWGATE_SERVER: "",
      ROWGATE_TOKEN: "",
      OPENLINEAGE_URL: "",
      ROWGATE_MODEL: "",
      ROWGATE_MODEL_PROVIDER: "",
    },
    // Many tests wait for a process or a time limit, so there is work for more of them than there are cores.
    maxWorkers: availableParallelism() + 1,
    // No test is timed, so this only ends one that hangs. It is generous for the sake of busy machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
