// The engine's database. It loads DuckDB only when it is asked something.

import { writeFileSync } from "node:fs";
import type { Database } from "@rowgate/core";
import { attempt } from "../files/failure.ts";
import type { Surroundings } from "./session.ts";

export function databaseIn(surroundings: Surroundings): Database {
  const { work } = surroundings;
  return {
    spool() {
      const { file, path } = work.temporary(0o600);
      return { path, append: (bytes) => attempt(`cannot write in ${work.path}`, () => writeFileSync(file, bytes)) };
    },
    answer: async (question) => (await import("./answer.ts")).answer(surroundings, question),
    async writeParquet(rows, file) {
      await (await import("./write-parquet.ts")).writeParquet(surroundings, rows, work.pathOf(file));
    },
  };
}
