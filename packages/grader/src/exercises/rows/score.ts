// Scores flagged rows, and says which idea each mistake comes from.

import { code } from "@rowgate/core";
import type { Kind } from "@rowgate/datagen";
import { gradeRows } from "../../grade.ts";
import { pool } from "../../pool.ts";
import type { FlaggingTask } from "../model.ts";
import type { Mistake, Result } from "../result.ts";
import { type Paper, recordsOf } from "./paper.ts";

const MISTAKES_OF_A_KIND = 3;
const MOST_MISTAKES = 24;

export interface Answer {
  paper: Paper;
  /** By flagged row. */
  reasons: ReadonlyMap<number, string[]>;
}

const ORDINARY: Kind = { kind: "", description: "it breaks no rule" };

/** Each wrongly judged row, with the defect that it has or the decoy that it is. */
function* slipsIn({ paper: { truth }, reasons }: Answer): Iterable<Pick<Mistake, "row" | "mistake"> & Kind> {
  for (const { row, kind, column } of truth.defects) {
    const description = truth.kinds?.find((each) => each.kind === kind)?.description ?? code(kind);
    if (!reasons.has(row)) yield { row, mistake: "missed", kind, column, description };
  }
  const bad = new Set(truth.defects.map(({ row }) => row));
  for (const row of reasons.keys()) {
    if (bad.has(row)) continue;
    const { kind, column, description } = truth.decoys?.find(({ rows }) => rows.includes(row)) ?? ORDINARY;
    yield { row, mistake: "wrongly_flagged", kind, column, description };
  }
}

function shown(record: object | string): Mistake["record"] {
  if (typeof record === "string") return { _raw: record };
  const inText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, inText(value)]));
}

/** The first few of each kind. */
function mistakesIn(answer: Answer): Mistake[] {
  const records = recordsOf(answer.paper);
  const slips = [...slipsIn(answer)];
  return [...new Set(slips.map(({ kind }) => kind))]
    .flatMap((kind) => slips.filter((slip) => slip.kind === kind).slice(0, MISTAKES_OF_A_KIND))
    .slice(0, MOST_MISTAKES)
    .map(({ row, mistake, description, column }) => ({
      row,
      mistake,
      why: description,
      columns: column === undefined ? [] : [column],
      record: shown(records[row]),
      reasons: answer.reasons.get(row) ?? [],
    }));
}

function graded({ paper, reasons }: Answer): Answer {
  return { paper, reasons: new Map([...reasons].filter(([row]) => !paper.ungraded?.includes(row))) };
}

export function scoreAnswers(
  { min_f1, must_catch, must_spare, lessons }: FlaggingTask,
  given: readonly Answer[],
): Result {
  const answers = given.map(graded);
  const grades = answers.map(({ paper, reasons }) => gradeRows(reasons.keys(), paper.truth));
  const { worst, ...grade } = pool(grades, min_f1);
  const slipped = new Set(answers.flatMap((answer) => [...slipsIn(answer)].map(({ kind }) => kind)));
  const owed = [
    ...must_catch.flatMap((kind) => (slipped.has(kind) ? `To pass, every row with ${code(kind)} must be caught.` : [])),
    ...must_spare.flatMap((kind) => (slipped.has(kind) ? `To pass, no row with ${code(kind)} may be flagged.` : [])),
  ];
  return {
    ...grade,
    passed: grade.passed && owed.length === 0,
    feedback: [...owed, ...grade.feedback],
    batches: answers.length,
    ideas: [...new Set(Object.entries(lessons).flatMap(([kind, lesson]) => (slipped.has(kind) ? lesson : [])))],
    mistakes: mistakesIn(answers[worst]),
    days: [],
    output: "",
    errors: [],
  };
}
