// A trial scores one validator on several fresh batches, so that neither luck nor a known batch can pass it.

import { sum } from "@rowgate/core/values";
import {
  type BatchInMemory,
  type BatchOptions,
  freshSeed,
  generateBatch,
  type Subject,
  wholeNumber,
} from "@rowgate/datagen";
import type { Flags } from "../flags.ts";
import { barOf, type Grade, gradeRows } from "../grade.ts";
import { pool } from "../pool.ts";

const MOST_BATCHES = 1000;

/** All that a validator is shown. It holds neither the truth nor the seed. */
export type Challenge = Pick<BatchInMemory, "name" | "format" | "rows" | "batch" | "contract" | "companions">;

type Answer = Iterable<number> | Flags;
/** Gives the bad rows, counted from 0. */
export type Validator = (challenge: Challenge, signal?: AbortSignal) => Answer | Promise<Answer>;

export interface TrialOptions extends BatchOptions {
  /** 10 by default. */
  batches?: number;
  /** The least F1 that passes: 0.9 by default. */
  minF1?: number;
  signal?: AbortSignal;
  onBatch?(batch: TrialBatch, index: number): void;
}

export interface TrialBatch extends Pick<Grade, "precision" | "recall" | "f1"> {
  /** Generates this batch again. */
  seed: string;
  /** What the validator took. */
  seconds: number;
}

/** The counts are of all the batches together, and the scores follow from them. `feedback` is on the worst batch. */
export interface Trial<Batch = TrialBatch> extends Omit<Grade, "claims"> {
  /** Of the batches' F1. */
  spread: { min: number; max: number; stddev: number };
  seconds: number;
  batches: Batch[];
  /** Its place in `batches`. */
  worst: number;
}

function spreadOf(scores: readonly number[]): Trial["spread"] {
  // Measured from one of the scores, so that equal scores have no spread at all.
  const offsets = scores.map((score) => score - scores[0]);
  const mean = sum(offsets) / offsets.length;
  const variance = sum(offsets.map((offset) => (offset - mean) ** 2)) / Math.max(offsets.length - 1, 1);
  return { min: Math.min(...scores), max: Math.max(...scores), stddev: Math.sqrt(variance) };
}

export function trialOf<Batch extends Omit<TrialBatch, "seed">>(
  grades: readonly Omit<Grade, "claims">[],
  batches: Batch[],
  min_f1: number,
): Trial<Batch> {
  const spread = spreadOf(grades.map(({ f1 }) => f1));
  return { ...pool(grades, min_f1), spread, seconds: sum(batches.map(({ seconds }) => seconds)), batches };
}

export async function gradeValidator(
  subject: Subject,
  validator: Validator,
  options: TrialOptions = {},
): Promise<Trial> {
  const { batches: count = 10, seed: root = freshSeed(), signal, onBatch } = options;
  const bar = barOf(options);
  wholeNumber("batches", count, MOST_BATCHES);
  const grades: Grade[] = [];
  const batches: TrialBatch[] = [];
  for (let index = 0; index < count; index++) {
    signal?.throwIfAborted();
    const seed = `${root}-${index + 1}`;
    const { name, format, rows, batch, contract, companions, truth } = await generateBatch(subject, {
      ...options,
      seed,
    });
    const started = performance.now();
    const answer = await validator({ name, format, rows, batch, contract, companions }, signal);
    const seconds = (performance.now() - started) / 1000;
    const grade = gradeRows(answer, truth);
    grades.push(grade);
    batches.push({ seed, precision: grade.precision, recall: grade.recall, f1: grade.f1, seconds });
    onBatch?.(batches[index], index);
  }
  return trialOf(grades, batches, bar);
}
