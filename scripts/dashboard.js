// Exports the dashboard to dist/web/, where `rowgate serve` finds it.

import { mkdirSync, renameSync, rmSync } from "node:fs";
import { npm, root } from "./npm.js";

const target = new URL("dist/web", root);

process.env.NEXT_TELEMETRY_DISABLED = "1";
npm("exec", "--no", "--workspace", "apps/web", "--", "next", "build");
mkdirSync(new URL("dist", root), { recursive: true });
rmSync(target, { recursive: true, force: true });
renameSync(new URL("apps/web/out", root), target);
