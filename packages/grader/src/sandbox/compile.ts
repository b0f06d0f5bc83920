import { shorten } from "@rowgate/core";
import { transform } from "sucrase";
import { atLine } from "./limits.ts";

const SYNTAX_HINT = "Look for a missing bracket, quote or comma on that line or the one before it.";

/** JavaScript or TypeScript, as a script. Every line keeps its number, and `import` becomes a call of `require`. */
export function compile(source: string): string {
  try {
    // Sucrase counts only line feeds.
    const text = source.replace(/\r\n?/g, "\n");
    return transform(text, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
  } catch (error) {
    if (error instanceof RangeError) throw atLine({ message: "the code is nested too deeply to be read" }, undefined);
    if (!(error instanceof Error)) throw error;
    const [, what = error.message, line] = /^(.*) \((\d+):\d+\)$/s.exec(error.message) ?? [];
    throw atLine({ message: `syntax error: ${shorten(what)}`, hint: SYNTAX_HINT }, line ? Number(line) : undefined);
  }
}
