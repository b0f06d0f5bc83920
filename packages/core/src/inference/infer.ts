// Proposes rules from a sample, tries them on the whole source, and writes those that stand.

import { parseContract } from "../contract/load.ts";
import { MALFORMED_ID } from "../engine/checklist.ts";
import { gate, logicalTime } from "../engine/gate.ts";
import type { Host } from "../engine/host.ts";
import { looseName } from "../names.ts";
import { RowgateError } from "../problem.ts";
import type { Source } from "../records/layout.ts";
import type { Report } from "../report/schema.ts";
import { counted, grouped } from "../wording.ts";
import { type Adviser, askAdviser } from "./advice.ts";
import { type Field, fieldsIn } from "./field.ts";
import { headerAbove, numberedColumns } from "./header.ts";
import { FEWEST_VALUES, idOf, type Proposal } from "./proposal.ts";
import { type SampledColumn, takeSample } from "./sample.ts";
import { study } from "./study.ts";
import { percent } from "./tally.ts";
import { type Setting, writeContract } from "./write.ts";

export interface InferRequest {
  source: Source;
  /** The default is made from the source's name. */
  dataset?: string;
  /** The source's, if it had to be declared. */
  encoding?: string;
  adviser?: Adviser;
}

export interface Inference {
  /** As YAML, with its comments. */
  contract: string;
  rows: number;
  /** Those that flag rows or could, by their ids in a report. */
  rules: { id: string; evidence: string; flagged: number }[];
  /** As a check of the source counts them: these, and the built-in ones. */
  rule_count: number;
  warnings: string[];
}

const USUAL_ALLOWANCE = 5;
const UNFIT_HEADER =
  "The header has another number of fields than the records, so the columns are numbered and its line is quarantined. Give them their names.";

export async function inferContract(host: Host, request: InferRequest): Promise<Inference> {
  const { source, encoding, adviser, dataset = datasetFor(source.name) } = request;
  const { sample, hasHeader } = sampleOf(host, source);
  const { fields, markers } = fieldsIn(nameable(sample.columns));
  if (fields.length === 0)
    throw new RowgateError({ message: "the source has no columns", place: { file: source.name } });

  const settings: Setting[] = [{ key: "dataset", value: dataset }];
  if (encoding !== undefined) settings.push({ key: "encoding", value: encoding });
  if (!hasHeader) settings.push({ key: "header", value: false, comment: "the file's own does not fit its records" });
  if (markers.length > 0)
    settings.push({ key: "missing_values", value: markers, comment: "written where a value is missing" });
  const load = (proposals: Proposal[]) => parseContract(writeContract({ settings, proposals }), "the proposal");
  const tryOut = (proposals: Proposal[]) =>
    gate(host, { contract: load(proposals), source, companions: new Map(), at: logicalTime() });

  const own = study(fields);
  const advice = adviser && (await askAdviser(adviser, dataset, own));
  const suggested = advice && "suggestions" in advice ? loadable(advice.suggestions, own, load) : [];
  const tried = [...own, ...suggested];
  const report = await tryOut(tried);
  const failed = new Map(report.checks.map(({ id, failed_rows }) => [id, failed_rows ?? 0]));
  const rows = report.rows.received;
  const proposals = tried.filter((proposal) => (failed.get(idOf(proposal)) ?? 0) <= proposal.tolerance * rows);

  const warnings = hasHeader ? warningsOf(report) : [UNFIT_HEADER];
  if (advice && "fault" in advice) warnings.push(`The model ${advice.fault}, so it added no rule.`);
  const heading = [
    `Proposed by \`rowgate infer\` from the ${counted(rows, "row")} of ${source.name}.`,
    ...(sample.rows < rows / 1.1 && sample.rows > 0
      ? [`The evidence is from ${grouped(sample.rows)} of them, and the rows flagged are counted in all.`]
      : []),
    ...(advice && "made" in advice
      ? [
          `Of a model's ${counted(advice.made, "suggestion")}, ${proposals.filter((each) => suggested.includes(each)).length} fitted the data.`,
        ]
      : []),
    "Read it before you rely on it: data shows what is usual, and only you know what is right.",
  ];
  const flaggedBy = (proposal: Proposal) => (proposal.evidence ? failed.get(idOf(proposal)) : undefined);
  const rules = proposals.flatMap((proposal) => {
    const flagged = flaggedBy(proposal);
    return flagged === undefined ? [] : [{ id: idOf(proposal), evidence: proposal.evidence, flagged }];
  });
  const commentOn = (proposal: Proposal) => {
    const flagged = flaggedBy(proposal);
    return flagged === undefined
      ? proposal.evidence
      : `${proposal.evidence}; flags ${flagged === 0 ? "none" : counted(flagged, "row")}`;
  };
  const required = new Set(proposals.flatMap((each) => ("key" in each && each.key === "required" ? [each.field] : [])));
  const noteOn = (field: Field) => field.doubt ?? (required.has(field) ? undefined : gapsIn(field));
  const allowance = allowanceFor(report, proposals.length < tried.length ? proposals : undefined, failed);
  const contract = writeContract({ heading, settings: [...settings, allowance], proposals, commentOn, noteOn });
  const dropped = new Set(tried.map(idOf));
  for (const proposal of proposals) dropped.delete(idOf(proposal));
  return { contract, rows, rules, rule_count: report.checks.filter(({ id }) => !dropped.has(id)).length, warnings };
}

/** Which names belong to which fields cannot be guessed, so a header that fits no record is done without. */
function sampleOf({ disk }: Host, source: Source) {
  const sample = takeSample(disk, source, headerAbove(disk, source));
  const numbered = sample.rows === 0 ? numberedColumns(disk, source) : [];
  const mayFit = numbered.length > 0 && numbered.length !== sample.columns.length;
  const bare = mayFit ? takeSample(disk, source, numbered, false) : sample;
  return bare.rows >= FEWEST_VALUES && mayFit ? { sample: bare, hasHeader: false } : { sample, hasHeader: true };
}

function datasetFor(file: string): string {
  // A sheet or a table follows the `#`.
  const words = file.replace(/^.*#|(\.[a-z]\w*)?(\.gz)?$/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["batch"];
  return words.join("_").toLowerCase().slice(0, 100);
}

/** A contract cannot name a column whose name is empty or comes twice. Those stay extra ones. */
export function nameable(columns: readonly SampledColumn[]): SampledColumn[] {
  const copies = new Map<string, number>();
  for (const { name } of columns) copies.set(looseName(name), (copies.get(looseName(name)) ?? 0) + 1);
  return columns.filter(({ name }) => name.trim() !== "" && copies.get(looseName(name)) === 1);
}

/** Those that a contract can hold beside the rules before them. */
function loadable(suggestions: Proposal[], own: Proposal[], load: (proposals: Proposal[]) => unknown): Proposal[] {
  const kept: Proposal[] = [];
  for (const suggestion of suggestions) {
    try {
      load([...own, ...kept, suggestion]);
      kept.push(suggestion);
    } catch (error) {
      if (!(error instanceof RowgateError)) throw error;
    }
  }
  return kept;
}

function gapsIn({ present, rows }: Field): string | undefined {
  return present < rows ? `Missing in ${percent(rows - present, rows)}, so it is not required.` : undefined;
}

function warningsOf({ checks, rows }: Report): string[] {
  const malformed = checks.find(({ id }) => id === MALFORMED_ID);
  if (rows.received === 0) return ["The source has no records, so only its columns' names are proposed."];
  if (!malformed?.failed_rows) return [];
  const [{ line, message }] = malformed.examples;
  const cause = `${counted(malformed.failed_rows, "record")} could not be read. On line ${line}, ${message}.`;
  return [malformed.hint ? `${cause} ${malformed.hint}` : cause];
}

/** Twice what this batch needs. A source that is misread, as in a wrong encoding, earns nothing by that. */
function allowanceFor(report: Report, kept: Proposal[] | undefined, failed: Map<string, number>): Setting {
  const { received, quarantined } = report.rows;
  const malformed = failed.get(MALFORMED_ID) ?? 0;
  // The trial's count includes the rules that were dropped.
  const byKept = kept?.reduce((sum, proposal) => sum + (failed.get(idOf(proposal)) ?? 0), malformed);
  const flagged = Math.min(quarantined, byKept ?? quarantined);
  const isMisread =
    malformed > Math.max(2, 0.05 * received) || report.checks.some(({ id, hint }) => id === MALFORMED_ID && hint);
  const share = (100 * (isMisread ? flagged - malformed : flagged)) / Math.max(1, received);
  const roomy = Math.min(2 * share, share + 10, 100);
  const value = `${Math.max(USUAL_ALLOWANCE, Math.ceil(roomy / 5) * 5)}%`;
  const here =
    received === 0 ? "" : `; this one has ${kept && flagged > 0 ? "up to " : ""}${percent(flagged, received)}`;
  return { key: "max_quarantined", value, comment: `a batch with more bad rows is blocked${here}` };
}
