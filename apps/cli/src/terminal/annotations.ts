// Workflow commands, which GitHub Actions shows on a run's page and beside the lines of a pull request.

import { relative, resolve, sep } from "node:path";
import { printableLines } from "./printable.ts";

export interface Annotation {
  level: "error" | "warning" | "notice";
  title: string;
  message: string;
  file?: string;
  line?: number;
}

/** Prints a command's output, and under GitHub Actions its annotations too. They never go into JSON. */
export function printAnnotated(output: string, json: boolean | undefined, annotations: () => Annotation[]): void {
  if (process.env.GITHUB_ACTIONS !== "true") process.stdout.write(output);
  else {
    process.stdout.write(json ? output.replaceAll("##[", "#\\u0023[") : disarmed(output));
    (json ? process.stderr : process.stdout).write(annotations().map(spell).join(""));
  }
}

/** The runner would obey a command that came from a user's file. */
function disarmed(output: string): string {
  return output.replaceAll("##[", "#\\u0023[").replace(/^(\s*):(?=:)/gm, "$1\\u003a");
}

function spell({ level, title, message, file, line }: Annotation): string {
  const path = file === undefined ? undefined : inCheckout(file);
  const properties = Object.entries({ file: path, line: path && line, title }).flatMap(([key, value]) =>
    value ? `${key}=${escaped(String(value), /[%\n:,]/g)}` : [],
  );
  return `::${level} ${properties.join(",")}::${escaped(message, /[%\n]/g)}\n`;
}

function escaped(text: string, signs: RegExp): string {
  return printableLines(text).replace(signs, (sign) => encodeURIComponent(sign));
}

/** GitHub knows a file by its path from the repository's root. */
function inCheckout(file: string): string | undefined {
  const path = relative(process.env.GITHUB_WORKSPACE || ".", resolve(file)).split(sep);
  return path[0] === ".." ? undefined : path.join("/");
}
