import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,bench,scripts}/**/*.test.{ts,js}"],
    // No test is timed, so this only ends one that hangs. It is generous for the sake of busy machines.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
