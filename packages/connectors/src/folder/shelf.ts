import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { RowgateError } from "@rowgate/core";
import { attempt } from "../files/failure.ts";
import type { WorkFolder } from "../files/work-folder.ts";
import type { Shelf } from "./route.ts";

/** The run's own folder, while it has its turn there. */
export function folderShelf(work: WorkFolder, renewTurn: () => void, signal?: AbortSignal): Shelf {
  const staged = work.unused();
  let written = 0;
  const pathOf = (name: string) => {
    // An object's key may hold anything.
    if (!name.split(/[/\\]/).includes("..")) return join(work.path, name);
    throw new RowgateError({ message: `cannot write ${name}: it would be outside ${work.path}` });
  };
  return {
    async put(name, content) {
      signal?.throwIfAborted();
      if (++written % 64 === 0) renewTurn();
      const path = pathOf(name);
      attempt(`cannot write ${path}`, () => {
        writeFileSync(staged, content);
        if (!existsSync(dirname(path))) mkdirSync(dirname(path), { recursive: true });
        renameSync(staged, path);
      });
    },
    async remove(name) {
      const path = pathOf(name);
      if (existsSync(path)) attempt(`cannot remove ${path}`, () => rmSync(path));
    },
  };
}
