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

/** The same for a batch and the tables that `--with` names. */
export function batchWith(source: string, companions: Record<string, string>, signal: AbortSignal) {
  const [input, ...others] = inputsOf([source, ...Object.values(companions)], signal);
  return { input, tables: Object.fromEntries(Object.keys(companions).map((name, index) => [name, others[index]])) };
}
