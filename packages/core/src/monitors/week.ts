import type { Cadence } from "./cadence.ts";
import { keepLatest, median, trimmedMean } from "./statistics.ts";
import { DAY, WEEK } from "./time.ts";

const WEEKS_KEPT = 12;

/** How far each day or hour of the week stands above the level, in log rows. */
export class WeekShape {
  private readonly slots = new Map<number, { samples: number[]; offset: number }>();
  private latest = 0;

  constructor(private readonly cadence: Cadence) {}

  /** How many batches the slot has learnt from, up to twelve. */
  samplesAt(at: number): number {
    return this.slots.get(this.slotOf(at))?.samples.length ?? 0;
  }

  offsetAt(at: number): number {
    return this.slots.get(this.slotOf(at))?.offset ?? this.ordinaryAt(at);
  }

  /** The offset of an ordinary day, at this time of day. */
  ordinaryAt(at: number): number {
    const offsets = this.everyDayAt(at);
    return offsets.length > 0 ? median(offsets) : this.latest;
  }

  /** The offset of the quietest day, at this time of day. */
  quietestAt(at: number): number {
    return Math.min(this.offsetAt(at), ...this.everyDayAt(at));
  }

  learn(at: number, offset: number): void {
    const samples = this.slots.get(this.slotOf(at))?.samples ?? [];
    keepLatest(samples, offset, WEEKS_KEPT);
    this.slots.set(this.slotOf(at), { samples, offset: trimmedMean(samples) });
    this.latest = offset;
  }

  private everyDayAt(at: number): number[] {
    return [0, 1, 2, 3, 4, 5, 6].flatMap((days) => this.slots.get(this.slotOf(at + days * DAY))?.offset ?? []);
  }

  private slotOf(at: number): number {
    const { slot, shift } = this.cadence;
    return Math.floor(((((at + shift) % WEEK) + WEEK) % WEEK) / slot);
  }
}
