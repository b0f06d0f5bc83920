import { getSystemErrorMap } from "node:util";
import { RowgateError } from "@rowgate/core/tasks";

/** Words a failure of the operating system, after what could not be done. Any other error is returned as it is. */
export function failure(what: string, error: unknown): unknown {
  const errno = error instanceof Error && "errno" in error ? error.errno : undefined;
  if (typeof errno !== "number") return error;
  const [code, cause] = getSystemErrorMap().get(errno) ?? ["", "the disk quota or another limit was reached"];
  return new RowgateError({ message: `${what}: ${code === "EISDIR" ? "it is a folder" : cause}` }, { cause: error });
}

export function attempt<Result>(what: string, act: () => Result): Result {
  try {
    return act();
  } catch (error) {
    throw failure(what, error);
  }
}

/** Whether it is a library's own error: neither one that is worded already, nor the run's interruption. */
export function needsWording(error: unknown): error is Error {
  return error instanceof Error && !(error instanceof RowgateError) && error.name !== "AbortError";
}
