import type { Input } from "@rowgate/connectors";
import { RowgateError } from "@rowgate/core";

const STANDARD_INPUT = "-";

/** Sources as a command line names them, where one may be `-`. */
export function inputsOf(sources: readonly string[], signal: AbortSignal): Input[] {
  if (sources.filter((name) => name === STANDARD_INPUT).length > 1) {
    throw new RowgateError({ message: "standard input is named twice", hint: "Only one source can be `-`." });
  }
  return sources.map((source) => {
    if (source !== STANDARD_INPUT) return source;
    // A read from a silent pipe would otherwise outlast the interruption.
    signal.addEventListener("abort", () => process.stdin.destroy(signal.reason));
    return process.stdin;
  });
}
