// Writes the library's type declarations to dist/types/.
// The workspaces are not published, so an import of one by name becomes a relative path.

import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { npm, root } from "./npm.js";

const TYPES = join("dist", "types");

process.chdir(fileURLToPath(root));
rmSync(TYPES, { recursive: true, force: true });
npm("exec", "--no", "--", "tsc", "--project", "apps/cli/tsconfig.declarations.json");

function pathTo(workspace, from) {
  const target = join(TYPES, relative(".", fileURLToPath(import.meta.resolve(workspace))));
  return `./${relative(dirname(from), target).replaceAll(sep, "/")}`;
}

for (const name of readdirSync(TYPES, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
  const file = join(TYPES, name);
  const text = readFileSync(file, "utf8")
    .replace(/"(@rowgate\/[^"]+)"/g, (_, workspace) => `"${pathTo(workspace, file)}"`)
    .replace(/"(\.[^"]+)\.ts"/g, '"$1.js"');
  writeFileSync(file, text);
}
