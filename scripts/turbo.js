// Runs Turborepo's tasks with telemetry off, which only the environment can set.

import { npm } from "./npm.js";

Object.assign(process.env, { TURBO_TELEMETRY_DISABLED: "1", NEXT_TELEMETRY_DISABLED: "1" });
npm("exec", "--no", "--", "turbo", "run", ...process.argv.slice(2));
