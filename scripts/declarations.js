// Writes the library's type declarations to dist/types/.
// Users install neither the workspaces nor Zod, which are bundled, so an import of one by name becomes a relative path.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { npm, root } from "./npm.js";

const TYPES = join("dist", "types");
const ZOD = ["LICENSE", "mini", "v4/mini", "v4/core", "v4/locales"];

process.chdir(fileURLToPath(root));
rmSync(TYPES, { recursive: true, force: true });
npm("exec", "--no", "--", "tsc", "--project", "apps/cli/tsconfig.declarations.json");

function pathTo(name, from) {
  const source = relative(".", fileURLToPath(import.meta.resolve(name)));
  const target = join(TYPES, source.replace(/^.*node_modules./, ""));
  return `./${relative(dirname(from), target).replaceAll(sep, "/")}`;
}

for (const name of readdirSync(TYPES, { recursive: true }).filter((name) => name.endsWith(".d.ts"))) {
  const file = join(TYPES, name);
  const text = readFileSync(file, "utf8")
    .replace(/"(@rowgate\/[^"]+|zod\/mini)"/g, (_, name) => `"${pathTo(name, file)}"`)
    .replace(/"(\.[^"]+)\.ts"/g, '"$1.js"');
  writeFileSync(file, text);
}

const isCode = (path) => /\.(c?js|cts|json)$/.test(path);
for (const part of ZOD)
  cpSync(join("node_modules/zod", part), join(TYPES, "zod", part), {
    recursive: true,
    filter: (path) => !isCode(path),
  });
