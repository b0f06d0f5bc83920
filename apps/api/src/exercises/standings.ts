// Who has passed what, and how they rank.

import { type Assignment, barOf, type Exercise, ROUNDS } from "@rowgate/grader/exercises";
import { count, eq, max, sql } from "drizzle-orm";
import { stateOf } from "../access/tokens.ts";
import { allOf, type Database } from "../database/connection.ts";
import { attempts, reveals, tokens } from "../database/tables.ts";
import type { Progress, Rank, Standing } from "./schema.ts";

const RECENT_ATTEMPTS = 5;

/** Of one learner, or of all. */
export function readStandings(db: Database, only?: string) {
  const { learner, exercise } = attempts;
  const tried = db
    .select({ learner, exercise, attempts: count(), best_f1: max(attempts.f1), passed: max(attempts.passed) })
    .from(attempts)
    .where(only === undefined ? undefined : eq(learner, only))
    .groupBy(learner, exercise)
    .all();
  const asked = db
    .select()
    .from(reveals)
    .where(only === undefined ? undefined : eq(reveals.learner, only))
    .all();
  const keyOf = (row: { learner: string; exercise: string }) => `${row.exercise} ${row.learner}`;
  const [tries, seen] = [new Map(tried.map((row) => [keyOf(row), row])), new Set(asked.map(keyOf))];
  return {
    learners: [...tried, ...asked].map(({ learner }) => learner),
    of(learner: string, exercise: string): Standing {
      const key = keyOf({ learner, exercise });
      const { attempts = 0, best_f1 = null, passed = false } = tries.get(key) ?? {};
      const status = passed ? "passed" : attempts > 0 ? "tried" : "new";
      return { status, attempts, best_f1, saw_solution: seen.has(key) };
    },
  };
}

/** A learner who holds a token and has not begun is listed too. */
export function readProgress(db: Database, all: readonly Exercise[], now: number): Progress {
  const standings = readStandings(db);
  const enrolled = db.select().from(tokens).where(eq(tokens.role, "learner")).all();
  const names = [
    ...standings.learners,
    ...enrolled.filter((token) => stateOf(token, now) === "active").map(({ name }) => name),
  ];
  return {
    exercises: all.map(({ slug, title }) => ({ slug, title })),
    learners: [...new Set(names)].sort(new Intl.Collator("en", { numeric: true }).compare).map((name) => {
      const exercises = all.map(({ slug }) => ({ slug, ...standings.of(name, slug) }));
      return { name, passed: exercises.filter(({ status }) => status === "passed").length, exercises };
    }),
  };
}

interface Mean {
  name: string;
  mean_f1: number;
  attempts: number;
  batches: number;
}

/** An attempt counts as 0 until it is scored, so looking at a batch and walking away has its price. */
export function readLeaderboard(db: Database, { slug, task }: Assignment): Rank[] {
  const means = allOf<Mean>(
    db,
    sql`select json_object('name', learner, 'mean_f1', round(avg(coalesce(f1, 0)), 12), 'attempts', count(*), 'batches', sum(batches)) as item
        from (select learner, f1, batches, row_number() over (partition by learner order by number desc) as age
              from ${attempts} where exercise = ${slug})
        where age <= ${RECENT_ATTEMPTS} and learner not in (select learner from ${reveals} where exercise = ${slug})
        group by learner`,
  );
  // One lucky batch does not outrank a pass that has held over several.
  const isProven = ({ batches, mean_f1 }: Mean) => Number(batches >= ROUNDS && mean_f1 >= barOf(task));
  const compare = (a: Mean, b: Mean) => isProven(b) - isProven(a) || b.mean_f1 - a.mean_f1;
  means.sort((a, b) => compare(a, b) || (a.name < b.name ? -1 : 1));
  let rank = 0;
  return means.map((mean, i) => {
    if (i === 0 || compare(means[i - 1], mean) !== 0) rank = i + 1;
    const { batches, ...rest } = mean;
    return { rank, ...rest, provisional: batches < ROUNDS };
  });
}
