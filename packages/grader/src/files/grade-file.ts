import { type Grade, type GradeOptions, gradeRows } from "../grade.ts";
import { parseFlagged } from "./flagged.ts";
import { parseClaims } from "./report.ts";
import { readText } from "./text.ts";
import { parseTruth } from "./truth.ts";

export interface GradeFileOptions extends GradeOptions {
  /** The path of the batch's `truth.json`. */
  truth: string;
  /** The path of a JSON file of claims. */
  report?: string;
}

/** Scores a CSV file of flagged rows, such as a `quarantine.csv`. */
export async function gradeFile(
  flagged: string,
  { truth: ledger, report, ...options }: GradeFileOptions,
): Promise<Grade> {
  const truth = parseTruth(await readText(ledger), ledger);
  const flags = parseFlagged(await readText(flagged), flagged, truth.rows);
  const claims = report === undefined ? options.claims : parseClaims(await readText(report), report);
  return gradeRows(flags, truth, { ...options, claims });
}
