import type { Contract, Report } from "@rowgate/core";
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
  /** The paths of the files to keep. The quarantine is copied, and the clean rows, which only uploads keep, are moved. */
  files?: { quarantine: string; clean?: string };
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
    id: crypto.randomUUID(),
    dataset: batch.dataset,
    // A time that cannot be read may be the very reason.
    at: iso(new Date(batch.at ?? started).getTime() || started),
    duration_ms: Math.max(0, Date.now() - started),
    status: "failed",
    source: { name: withoutPasswords(batch.source) },
    error: withoutPasswords(error instanceof Error ? error.message : String(error)),
  };
}
