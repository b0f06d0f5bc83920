import { counted, RowgateError } from "@rowgate/core";
import { readText } from "../files/text.ts";
import { type CommandOptions, secondsOf } from "./command.ts";
import type { Validator } from "./trial.ts";

/** A file with one DuckDB query, which returns the `_row` of each bad row of `batch`. It can read only its tables. */
export async function sqlValidator(file: string, options: CommandOptions = {}): Promise<Validator> {
  const seconds = secondsOf(options);
  const [sql, { flagByQuery }] = await Promise.all([readText(file), import("../query.ts")]);

  return async (challenge, interruption) => {
    const timeout = AbortSignal.timeout(seconds * 1000);
    const signal = AbortSignal.any(interruption ? [interruption, timeout] : [timeout]);
    try {
      return (await flagByQuery(sql, challenge, { signal })).keys();
    } catch (cause) {
      if (timeout.aborted) {
        const message = `the query was stopped after ${counted(seconds, "second")}`;
        throw new RowgateError({ message, hint: "`--timeout` gives it longer.", place: { file } }, { cause });
      }
      if (!(cause instanceof RowgateError)) throw cause;
      const problems = cause.problems.map((problem) => ({ ...problem, place: { ...problem.place, file } }));
      throw new RowgateError(problems, { cause });
    }
  };
}
