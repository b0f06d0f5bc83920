import { defineConfig } from "vitest/config";
import usual from "./vitest.config.ts";

/** The tests that need PostgreSQL and SeaweedFS, which they start themselves. */
export default defineConfig({ test: { ...usual.test, include: ["apps/cli/test/servers/*.servers.ts"] } });
