import { type Colours, coloursOf } from "./colours.ts";
import { printable, printableJson } from "./printable.ts";

/** Prints a result as JSON, or as the lines that `describe` gives, which it has made printable. */
export function print(result: unknown, json: boolean | undefined, describe: (colours: Colours) => string[]): void {
  process.stdout.write(json ? printableJson(result) : `${describe(coloursOf(process.stdout)).join("\n")}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`${coloursOf(process.stderr).yellow("warning:")} ${printable(message)}\n`);
}
