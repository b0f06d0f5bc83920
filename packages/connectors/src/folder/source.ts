import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { RowgateError, type Source } from "@rowgate/core";
import { isGlob } from "../address.ts";
import type { Named, Sources } from "../files/source.ts";
import { picomatch } from "../libraries/folder.ts";
import { joinFiles } from "./join.ts";
import { chooseMembers, type Member } from "./members.ts";

export async function openFolder(sources: Sources, address: string, opening: Named): Promise<Source> {
  const { root, pattern } = splitPattern(address);
  const matches = pattern === undefined ? () => true : picomatch(pattern);
  const depth = pattern === undefined || pattern.includes("**") ? Infinity : pattern.split("/").length;
  const found = [...filesIn(root, "", depth)].filter(({ name }) => matches(name));
  if (pattern !== undefined && found.length === 0) throw new RowgateError({ message: `no file matches ${address}` });
  const out = opening.out !== undefined && existsSync(opening.out) ? placeOf(opening.out) : undefined;
  return joinFiles(
    sources,
    chooseMembers(found, { root: placeOf(root), out, isPattern: pattern !== undefined }),
    opening,
  );
}

/** The pattern starts below the deepest folder that is there, whose own name may hold any character. */
function splitPattern(address: string): { root: string; pattern?: string } {
  const parts = resolve(address).split(sep);
  const first = parts.findIndex((part, index) => isGlob(part) && !existsSync(parts.slice(0, index + 1).join(sep)));
  if (first < 0) return { root: address };
  return { root: parts.slice(0, first).join(sep) + sep, pattern: parts.slice(first).join("/") };
}

function placeOf(folder: string): string {
  return realpathSync(folder).replaceAll(sep, "/").replace(/\/?$/, "/");
}

/** A folder that cannot be read is an error, where a library for globs would pass over it and lose its rows. */
function* filesIn(folder: string, prefix: string, depth: number): Generator<Member> {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".")) continue;
    const [path, name] = [join(folder, entry.name), prefix + entry.name];
    const kind = entry.isSymbolicLink() ? statSync(path) : entry;
    if (kind.isFile()) yield { name, path };
    else if (kind.isDirectory() && depth > 1) yield* filesIn(path, `${name}/`, depth - 1);
  }
}
