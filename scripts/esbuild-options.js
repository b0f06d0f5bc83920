import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { root } from "./npm.js";

const { dependencies = {} } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

/** How the workspaces' source becomes something that Node runs. */
export const FOR_NODE = {
  absWorkingDir: fileURLToPath(root),
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "esm",
  // The root depends on what cannot be bundled: native and WebAssembly packages.
  external: Object.keys(dependencies),
  // The build of `yaml` for Node is CommonJS, which cannot be trimmed to what is used.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  // CommonJS packages call `require` for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
};
