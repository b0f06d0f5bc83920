import { counted, grouped } from "../wording.ts";
import type { Batch } from "./batch.ts";
import { CADENCE_READ, type Cadence, cadenceOf } from "./cadence.ts";
import { type Band, describeBand, type Finding, isWithin } from "./finding.ts";
import { countsRead, latest } from "./history.ts";
import { Precedents } from "./precedents.ts";
import { leeway, type Monitor } from "./settings.ts";
import { DAY, isoDate, WEEK } from "./time.ts";
import { type Count, VolumeBaseline } from "./volume-baseline.ts";

export interface VolumeVerdict {
  /** The rows that the batch could have had. Absent while the monitor learns, and when it judges daily totals. */
  expected?: Band;
  finding?: Finding;
}

export function judgeVolume(history: readonly Batch[], batch: Batch, monitor: Monitor): VolumeVerdict {
  return trackVolume(history, batch.at, monitor).judge(batch);
}

/** The verdict on each batch, given those before it. It learns once as it goes, and afresh when the cadence changes. */
export function replayVolume(batches: readonly Batch[], monitor: Monitor): VolumeVerdict[] {
  let tracker: Tracker | undefined;
  return batches.map((batch, i) => {
    const { kind, slot, shift } = cadenceOf(batches.slice(Math.max(0, i - CADENCE_READ), i));
    if (tracker?.cadence.kind !== kind || tracker.cadence.slot !== slot || tracker.cadence.shift !== shift)
      tracker = trackVolume(batches.slice(0, i), batch.at, monitor);
    const verdict = tracker.judge(batch);
    tracker.learn(batch);
    return verdict;
  });
}

function trackVolume(history: readonly Batch[], at: number, monitor: Monitor): Tracker {
  const cadence = cadenceOf(latest(history, at, CADENCE_READ));
  const tracker = new (cadence.kind === "regular" ? EachBatch : DailyTotals)(cadence, leeway(monitor));
  for (const batch of countsRead(history, at)) tracker.learn(batch);
  return tracker;
}

interface Tracker {
  cadence: Cadence;
  /** Is followed by `learn` of the same batch, if by anything. */
  judge(batch: Batch): VolumeVerdict;
  learn(batch: Batch): void;
}

class EachBatch implements Tracker {
  private readonly precedents: Precedents;
  private current?: { baseline: VolumeBaseline; lastAt: number };

  constructor(
    readonly cadence: Cadence,
    private readonly leeway: number,
  ) {
    this.precedents = new Precedents(cadence);
  }

  judge({ at, rows }: Batch): VolumeVerdict {
    const expected = this.baselineAt(at).expect(at);
    const opening = rows === 0 ? "The batch is empty" : `The batch has ${counted(rows, "row")}`;
    return { expected, finding: expected && findingOf(rows, expected, opening) };
  }

  learn(batch: Batch): void {
    this.baselineAt(batch.at).learn(countOf(batch));
  }

  /** After months of silence only the calendar's precedents still hold. */
  private baselineAt(at: number): VolumeBaseline {
    const { current, cadence } = this;
    const stale = !current || at - current.lastAt > (cadence.slot < WEEK ? 8 : 60) * WEEK;
    const baseline = stale ? new VolumeBaseline(cadence, this.precedents, this.leeway) : current.baseline;
    this.current = { baseline, lastAt: at };
    return baseline;
  }
}

/** Too many rows show as soon as they come. Too few show once the day is over, on the next day's first batch. */
class DailyTotals implements Tracker {
  private readonly days: EachBatch;
  /** Stands in, with a wide band, until there is a week of totals, and always sees an empty batch. */
  private readonly batches: EachBatch;
  private today?: Batch & { whole: boolean };

  constructor(
    readonly cadence: Cadence,
    leeway: number,
  ) {
    this.days = new EachBatch(cadence, leeway);
    this.batches = new EachBatch({ kind: "regular", slot: WEEK, shift: 0 }, leeway * 1.25);
  }

  judge(batch: Batch): VolumeVerdict {
    const shortDay = this.turnTo(batch.at);
    const soFar = (this.today?.rows ?? 0) + batch.rows;
    const { expected } = this.days.judge({ ...batch, rows: soFar });
    if (!expected) return this.batches.judge(batch);
    if (batch.rows === 0) return { finding: shortDay ?? this.batches.judge(batch).finding };
    const opening = `The batches of ${isoDate(batch.at)} have brought ${counted(soFar, "row")} so far`;
    return { finding: shortDay ?? (soFar > expected.high ? findingOf(soFar, expected, opening) : undefined) };
  }

  learn(batch: Batch): void {
    this.turnTo(batch.at);
    this.batches.learn(batch);
    if (!this.today) return;
    this.today.rows += batch.rows;
    if (batch.expected?.includes("volume")) this.today.expected = batch.expected;
  }

  /** Closes the open day if `at` is past it, and returns a finding if that day fell short. */
  private turnTo(at: number): Finding | undefined {
    const [ended, start] = [this.today, Math.floor(at / DAY) * DAY];
    if (ended?.at === start) return undefined;
    // History may begin in the middle of a day.
    this.today = { at: start, rows: 0, published: true, whole: ended !== undefined && start - ended.at < 8 * WEEK };
    if (!ended?.whole) return undefined;
    const { expected } = this.days.judge(ended);
    this.days.learn(ended);
    const opening = `The batches of ${isoDate(ended.at)} brought ${counted(ended.rows, "row")} in all`;
    return expected && ended.rows < expected.low ? findingOf(ended.rows, expected, opening) : undefined;
  }
}

function countOf({ at, rows, expected }: Batch): Count {
  return { at, rows, markedExpected: expected?.includes("volume") ?? false };
}

function findingOf(observed: number, expected: Band, opening: string): Finding | undefined {
  if (isWithin(observed, expected)) return undefined;
  return { signal: "volume", observed, expected, message: `${opening}; ${describeBand(expected, grouped)}.` };
}
