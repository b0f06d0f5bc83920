// Runs what `npm run build` made, as a user would, in a folder that lasts for one test.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const ROOT = join(import.meta.dirname, "../../..");
export const BIN = join(ROOT, "dist/rowgate.cjs");

export function scratch(files = {}, bin = BIN) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rowgate-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  const options = {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, ROWGATE_HOME: path(".rowgate"), TMPDIR: path("tmp"), GITHUB_ACTIONS: "" },
  };
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  mkdirSync(path("tmp"));
  for (const [name, content] of Object.entries(files)) write(name, content);

  const prelude = `rowgate() { "${process.execPath}" "${bin}" "$@"; }`;
  return {
    folder,
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    /** The content of every file below `name`, hidden ones too. */
    contents: (name = ".") =>
      Object.fromEntries(
        readdirSync(path(name), { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map((entry) => join(entry.parentPath, entry.name))
          .map((file) => [relative(path(name), file), readFileSync(file, "utf8")]),
      ),
    rowgate: (...args) => spawnSync(process.execPath, [bin, ...args], options),
    /** A Bash script, in which `rowgate` is the built command. */
    shell: (script) => spawnSync("bash", ["-o", "pipefail", "-c", `${prelude}\n${script}`], options),
    /** The command, left running until `ended` settles. */
    start(...args) {
      const child = spawn(process.execPath, [bin, ...args], options);
      onTestFinished(() => void child.kill("SIGKILL"));
      const ended = Promise.all([once(child, "close"), text(child.stderr)]);
      return { child, ended: ended.then(([[status, signal], stderr]) => ({ status, signal, stderr })) };
    },
  };
}
