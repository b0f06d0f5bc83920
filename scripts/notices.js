// Writes dist/NOTICES.txt. The bundles and the dashboard hold other projects' code, whose licences must go with it.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { root } from "./npm.js";

process.chdir(fileURLToPath(root));

function noticeOf([folder, { version, license = "see below" }]) {
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name),
  );
  const texts = files.map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
  return [`${folder.split("node_modules/").at(-1)} ${version} (${license})`, ...texts].join("\n\n");
}

// Optional packages are binaries for one platform, and none is bundled.
const used = Object.entries(JSON.parse(readFileSync("package-lock.json", "utf8")).packages).filter(
  ([folder, { dev, devOptional, optional, link }]) =>
    folder.includes("node_modules/") && !(dev || devOptional || optional || link),
);
const notices = ["Rowgate is built from these packages, and holds code from many of them.", ...used.map(noticeOf)];

mkdirSync("dist", { recursive: true });
writeFileSync("dist/NOTICES.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
