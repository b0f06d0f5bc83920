import { type Contract, logicalTime, type Report, runId } from "@rowgate/core";
import { printValue } from "@rowgate/core/values";
import { withoutPasswords } from "../datasets/passwords.ts";
import { iso } from "../time.ts";
import type { Failure } from "./schema.ts";

/** A run, as history is given it. */
export interface Submission {
  outcome: Report | Failure;
  contract?: Contract;
  /** Stands for the source's bytes. Only a run that took its time from the clock has one. */
  fingerprint?: string;
  /** Where its clean rows went, for the lineage. */
  target?: string;
  /** The paths of the files to keep, which nothing else will change. Only an upload keeps its clean rows. */
  quarantine?: string;
  clean?: string;
}

/** What tells one batch from another. */
export interface BatchName {
  dataset: string;
  source: string;
  at: number;
  fingerprint?: string;
}

export function nameOf({ outcome, fingerprint }: Submission): BatchName {
  return { dataset: outcome.dataset, source: outcome.source.name, at: Date.parse(outcome.at), fingerprint };
}

/** A run supersedes those of the same source name and identity. */
export function identityOf({ at, fingerprint }: BatchName): string {
  return fingerprint === undefined ? `at ${at}` : `bytes ${fingerprint}`;
}

/** The outcome of a run that could not happen. It ends now. */
export function failureOf(
  batch: { dataset: string; source: string; at?: string | Date },
  error: unknown,
  started: number,
): Failure {
  return {
    id: runId(started),
    dataset: batch.dataset,
    at: timeOf(batch.at) ?? iso(started),
    duration_ms: Math.max(0, Date.now() - started),
    status: "failed",
    source: { name: withoutPasswords(batch.source) },
    error: withoutPasswords(error instanceof Error ? error.message : String(error)),
  };
}

/** Nothing for a time that cannot be read, which may be the very reason that a run failed. */
export function timeOf(at: string | Date | undefined): string | undefined {
  try {
    return at === undefined ? undefined : printValue(logicalTime(at), "timestamp");
  } catch {
    return undefined;
  }
}
