// An attempt at a batch whose truth is hidden: opened, downloaded, and scored once.

import { createHash, randomUUID } from "node:crypto";
import { code } from "@rowgate/core";
import { freshSeed } from "@rowgate/datagen";
import { Flags, parseFlagged } from "@rowgate/grader";
import {
  type Assignment,
  dealPaper,
  type FlaggingTask,
  isFlagging,
  type Paper,
  scoreAnswers,
} from "@rowgate/grader/exercises";
import { and, desc, eq, isNull, lt } from "drizzle-orm";
import type { Database } from "../database/connection.ts";
import { type Page, type Paging, pageOf } from "../database/paging.ts";
import { attempts } from "../database/tables.ts";
import { Rejection } from "../rejection.ts";
import { iso } from "../time.ts";
import type { Attempt, AttemptDetail, Flagged, OpenedAttempt, Scored } from "./schema.ts";

export type AttemptRow = typeof attempts.$inferSelect;

function flaggingTaskOf({ slug, task }: Assignment): FlaggingTask {
  if (isFlagging(task)) return task;
  const hint = `Send your source to /api/exercises/${slug}/submissions.`;
  throw new Rejection(422, { message: `${code(slug)} has no batch to find the bad rows of`, hint });
}

function digestOf({ batch, truth }: Paper): string {
  return createHash("sha256").update(batch).update(JSON.stringify(truth.defects)).digest("hex");
}

export async function openAttempt(
  db: Database,
  assignment: Assignment,
  learner: string,
  at: number,
): Promise<OpenedAttempt> {
  const [id, seed, exercise] = [randomUUID(), freshSeed(), assignment.slug];
  const paper = await dealPaper(flaggingTaskOf(assignment), seed);
  db.insert(attempts)
    .values({ id, exercise, learner, at, kind: "rows", seed, digest: digestOf(paper) })
    .run();
  const { name: filename, format, truth, companions } = paper;
  return { id, exercise, filename, format, rows: truth.rows, tables: Object.keys(companions) };
}

/** `owner` is the caller's name if a token vouches for it. With no tokens, knowing the id is enough. */
export function findAttempt(db: Database, id: string, owner: string | null): AttemptRow {
  const attempt = db.select().from(attempts).where(eq(attempts.id, id)).get();
  if (attempt && (owner === null || attempt.learner === owner)) return attempt;
  throw new Rejection(404, { message: "you have no such attempt" });
}

/** Only the seed is kept. The digest shows if it has come to mean another batch, which would be scored unfairly. */
export async function paperOf({ seed, digest }: AttemptRow, assignment: Assignment): Promise<Paper> {
  if (seed === null) throw new Rejection(404, { message: "this attempt ran a source, and has no batch of its own" });
  const paper = await dealPaper(flaggingTaskOf(assignment), seed);
  if (digestOf(paper) === digest) return paper;
  throw new Rejection(409, { message: "the exercise has changed since this attempt", hint: "Open a new one." });
}

export function fileOf({ name, batch, companions }: Paper, table: string | undefined): [name: string, text: string] {
  if (table === undefined) return [name, batch];
  if (Object.hasOwn(companions, table)) return [`${table}.csv`, companions[table]];
  throw new Rejection(404, { message: `the batch has no table ${code(table)}` });
}

/** A list that cannot be read tells nothing of the truth, and so leaves the attempt open. */
export async function scoreAttempt(
  db: Database,
  attempt: AttemptRow,
  assignment: Assignment,
  given: Flagged,
): Promise<Scored> {
  const again = new Rejection(409, { message: "this attempt has been scored already", hint: "Open a new one." });
  if (attempt.f1 !== null) throw again;
  const paper = await paperOf(attempt, assignment);
  const { truth } = paper;
  const flags = given.rows
    ? Flags.of(given.rows, truth.rows)
    : parseFlagged(given.flagged ?? "", "flagged", truth.rows);
  const reasons = new Map(flags.list().map((row) => [row, []]));
  const result = { ...scoreAnswers(flaggingTaskOf(assignment), [{ paper, reasons }]), truth };
  // Of two submissions that race, only the one that is recorded learns its score.
  const { changes } = db
    .update(attempts)
    .set({ f1: result.f1, passed: result.passed, batches: 1, result })
    .where(and(eq(attempts.id, attempt.id), isNull(attempts.f1)))
    .run();
  if (changes === 0) throw again;
  return result;
}

function show({ id, at, kind, f1, passed }: Pick<AttemptRow, keyof Attempt>): Attempt {
  return { id, at: iso(at), kind, f1, passed };
}

export function showAttempt(attempt: AttemptRow): AttemptDetail {
  return { ...show(attempt), exercise: attempt.exercise, result: attempt.result };
}

export function listAttempts(db: Database, slug: string, learner: string, { limit, cursor }: Paging): Page<Attempt> {
  const { number, id, at, kind, f1, passed } = attempts;
  const rows = db
    .select({ number, id, at, kind, f1, passed })
    .from(attempts)
    .where(
      and(eq(attempts.exercise, slug), eq(attempts.learner, learner), cursor ? lt(number, Number(cursor)) : undefined),
    )
    .orderBy(desc(number))
    .limit(limit + 1)
    .all();
  return pageOf(rows, limit, (row) => [row.number], show);
}
