// Surveys a whole source, again if that shows its plan to have been wrong.

import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { mergeSketch } from "../profile/sketch.ts";
import { tooWide } from "../records/faults.ts";
import { type Layout, repairOf } from "../records/layout.ts";
import {
  AMBIGUOUS,
  chooseAgain,
  chooseReading,
  outcomeOf,
  type Reading,
  STANDARD_READING,
  STRAY,
} from "../spelling/reading.ts";
import { notationOf } from "../spelling/value.ts";
import { grouped } from "../wording.ts";
import { addCounts } from "../words.ts";
import { setsAside } from "./checklist.ts";
import { type Host, inOrder } from "./host.ts";
import { isTyped, type Job, type KeySet, type Plan, planFor } from "./plan.ts";
import type { Segment, Stretch, Survey } from "./survey.ts";

/** The surveys of a source's segments, added up. */
export interface Surveyed extends Omit<Survey, "segment" | "refusal"> {
  segments: Segment[];
  rows: number;
  lines: number;
}

export interface Read extends Surveyed {
  plan: Plan;
  /** The spellings that the whole source chose. They read it as the plan's do. */
  readings: Reading[];
}

type Total = { [Key in keyof Segment]-?: Segment[Key] extends number ? Key : never }[keyof Segment];

export function totalOf({ segments }: Surveyed, key: Total): number {
  return segments.reduce((sum, segment) => sum + segment[key], 0);
}

export async function readSource(host: Host, job: Job, layout: Layout): Promise<Read> {
  const standard = job.contract.columns.map(() => STANDARD_READING);
  let plan = planFor(job, layout, standard);
  const stretches = stretchesOf(plan);
  // The first chunk nearly always shows the spellings and the JSON keys, so a wrong plan seldom gets further.
  let isTrial = true;
  // It ends because keys are only ever added, and the shapes that choose a spelling do not depend on it.
  for (;;) {
    const isWrong = (so: Surveyed) => isTrial && so.segments.length === 1 && revised(plan, so) !== plan;
    const surveyed = await surveyAll(host, plan, stretches, isWrong);
    const next = revised(plan, surveyed);
    if (next === plan) return { ...surveyed, plan, readings: readingsOf(plan, surveyed) };
    if (surveyed.segments.length === stretches.length) isTrial = false;
    plan = next;
  }
}

function revised(plan: Plan, surveyed: Surveyed): Plan {
  if (surveyed.discoveries.length > 0) return planFor(plan, withKeys(plan.layout, surveyed.discoveries), plan.readings);
  const readings = readingsOf(plan, surveyed);
  return readsOtherwise(plan, surveyed, readings) ? { ...plan, readings } : plan;
}

/** The first is one chunk. There is one even for no text, so that every column has its sketch. */
function stretchesOf(plan: Plan): Stretch[] {
  const { layout, sizes } = plan;
  const stretches: Stretch[] = [];
  for (
    let start = layout.start, size = sizes.chunkBytes;
    start < layout.end || stretches.length === 0;
    size = sizes.segmentBytes
  ) {
    stretches.push({ start, stop: Math.min(layout.end, start + size), certain: start === layout.start });
    start += size;
  }
  return stretches;
}

/** The segments that were read, to be gone through again for all their records or for the clean ones. */
export function stretchesAgain({ plan, segments }: Read, over: "received" | "clean"): Stretch[] {
  const effects = { setsAside: plan.checks.map(setsAside) };
  return segments.map(({ start, end, ledger, copies }) => {
    return { start, stop: end, certain: true, verdicts: over === "clean" ? { ledger, copies, ...effects } : undefined };
  });
}

/** The rows that were set aside count as malformed in it. */
export async function surveyClean(host: Host, read: Read, keySets: KeySet[], sizes = read.plan.sizes) {
  const plan = { ...read.plan, checks: [], keySets, sizes, output: undefined };
  return { plan, surveyed: await surveyAll(host, plan, stretchesAgain(read, "clean")) };
}

async function surveyAll(
  host: Host,
  plan: Plan,
  stretches: Stretch[],
  givesUp?: (so: Surveyed) => boolean,
): Promise<Surveyed> {
  const { layout, source } = plan;
  const tasks = stretches.map((input) => ({ name: "survey", input }) as const);
  const all: Surveyed = {
    segments: [],
    rows: 0,
    lines: 0,
    failed: new Int32Array(plan.checks.length),
    notEvaluated: new Int32Array(plan.checks.length),
    shapes: [],
    sketches: [],
    discoveries: [],
  };
  for await (const guessed of inOrder<"survey">(host, plan, tasks)) {
    // Quoted fields hold line ends, so a segment's start is a guess until the one before it ends there.
    const start = all.segments.at(-1)?.end ?? layout.start;
    const input = { ...stretches[all.segments.length], start, certain: true };
    const survey = guessed.segment.start === start ? guessed : await host.perform(plan, { name: "survey", input });
    if (survey.refusal) {
      const place = { file: source.name, line: layout.firstLine + all.lines + survey.refusal.line };
      throw new RowgateError({ message: survey.refusal.message, place });
    }
    addSurvey(all, survey);
    refuseExcess(plan, all);
    if (givesUp?.(all)) break;
    host.onProgress?.({ stage: "reading", share: survey.segment.end / Math.max(1, layout.end), rows: all.rows });
  }
  return all;
}

function addSurvey(all: Surveyed, { segment, failed, notEvaluated, shapes, sketches, discoveries }: Survey): void {
  if (all.segments.length === 0) Object.assign(all, { shapes, sketches });
  else {
    for (const [column, counts] of shapes.entries()) addCounts(all.shapes[column], counts);
    for (const [column, sketch] of sketches.entries()) mergeSketch(all.sketches[column], sketch);
  }
  all.segments.push(segment);
  all.rows += segment.rows;
  all.lines += segment.lines;
  addCounts(all.failed, failed);
  addCounts(all.notEvaluated, notEvaluated);
  if (discoveries.length === 0) return;
  all.discoveries = [
    ...new Map([...all.discoveries, ...discoveries].map((path) => [JSON.stringify(path), path])).values(),
  ];
}

function refuseExcess({ source, layout }: Plan, { rows, discoveries }: Surveyed): void {
  const place = { file: source.name };
  if (layout.names.length + discoveries.length > LIMITS.columns) {
    throw new RowgateError({ message: tooWide().message, place });
  }
  if (rows > LIMITS.rows) {
    throw new RowgateError({ message: `there are more records than the limit of ${grouped(LIMITS.rows)}`, place });
  }
}

export function withKeys(layout: Layout, discoveries: string[][]): Layout {
  if (!("paths" in layout)) return layout;
  const paths = [...layout.paths, ...discoveries];
  return { ...layout, paths, names: paths.map((path) => path.join(".")) };
}

function readingsOf({ contract, source, layout, binding }: Plan, { shapes }: Surveyed): Reading[] {
  return contract.columns.map((column, index) => {
    const [notation, tally] = [notationOf(column), shapes[index]];
    if (!notation || !tally || isTyped(source, binding.fields[index])) return STANDARD_READING;
    if (!repairOf(layout)) return chooseReading(notation, tally);
    const format = source.spellings?.find((spelled) => spelled.column === column.name)?.format;
    const earlier = format === undefined ? 0 : notation.spellings.indexOf(format);
    return chooseAgain(notation, tally, source.spellings && earlier);
  });
}

/** Whether some value would get another meaning, or a failure whose message names another spelling. */
function readsOtherwise({ contract, readings: used }: Plan, { shapes }: Surveyed, chosen: Reading[]): boolean {
  return contract.columns.some((column, index) => {
    const notation = notationOf(column);
    if (!notation || JSON.stringify(used[index]) === JSON.stringify(chosen[index])) return false;
    return shapes[index]?.some((count, shape) => {
      if (count === 0) return false;
      const outcome = outcomeOf(notation, chosen[index], shape);
      return outcome !== outcomeOf(notation, used[index], shape) || outcome === -STRAY || outcome === -AMBIGUOUS;
    });
  });
}
