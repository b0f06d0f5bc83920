import type { Database } from "@rowgate/core";
import { WorkFolder } from "../files/work-folder.ts";
import { databaseIn } from "./database.ts";
import type { Surroundings } from "./session.ts";

/** A database for queries on generated rows, which are no one's secret: its errors quote any value. */
export async function withScratchDatabase<Result>(
  limits: Omit<Surroundings, "work">,
  use: (database: Database) => Promise<Result>,
): Promise<Result> {
  const work = WorkFolder.open();
  const database = databaseIn({ ...limits, work });
  const answer: Database["answer"] = (question) => database.answer({ ...question, withheld: [] });
  return use({ ...database, answer }).finally(() => work.close());
}
