import { addMonths } from "../values/calendar.ts";
import type { Cadence } from "./cadence.ts";
import { DAY, WEEK } from "./time.ts";

/** A batch that stood out. Both figures are in log rows. */
interface Precedent {
  /** Above what was forecast. */
  error: number;
  /** Above the level, whatever the day of the week. */
  height: number;
  alarming: boolean;
}

/** A dip of about a fifth is worth remembering, since the same holiday can bite harder on another weekday. */
const NOTABLE = 0.2;
/** Less than a fifth of the usual rows was an outage rather than a holiday. */
const DEEPEST_HOLIDAY = Math.log(0.2);
/** The same date, with or without a leap day, and the same weekday, as for "the first Monday of May". */
const DAYS_TO_LAST_YEAR = [364, 365, 366, 371];

/** The batches that stood out before, which excuse what comes back with the calendar. */
export class Precedents {
  private readonly bySlot = new Map<number, Precedent>();

  constructor(private readonly cadence: Cadence) {}

  note(at: number, precedent: Precedent): void {
    if (Math.abs(precedent.error) > NOTABLE) this.bySlot.set(this.slotOf(at), precedent);
  }

  /** The heights of the dips that this date showed last year. */
  dipsLastYear(at: number): number[] {
    return DAYS_TO_LAST_YEAR.flatMap((days) => {
      const then = this.bySlot.get(this.slotOf(at - days * DAY));
      return then && then.error < 0 && then.error > DEEPEST_HOLIDAY ? then.height : [];
    });
  }

  /** The heights of alarms that came at this point of the last two days, weeks or months, such as a billing run. */
  habits(at: number): number[] {
    const day = Math.floor(at / DAY);
    const monthsAgo = (months: number) => at + (addMonths(day, -months) - day) * DAY;
    const monthEndsAgo = (months: number) => at + (addMonths(day + 1, -months) - day - 1) * DAY;
    const cycles = [
      ...(this.cadence.slot < DAY ? [[at - DAY, at - 2 * DAY]] : []),
      ...(this.cadence.slot < WEEK ? [[at - WEEK, at - 2 * WEEK]] : []),
      [monthsAgo(1), monthsAgo(2)],
      [monthEndsAgo(1), monthEndsAgo(2)],
    ];
    return cycles.flatMap((times) => {
      const [last, before] = times.map((time) => this.bySlot.get(this.slotOf(time)));
      return last?.alarming && before?.alarming && last.error * before.error > 0 ? last.height : [];
    });
  }

  private slotOf(at: number): number {
    return Math.floor((at + this.cadence.shift) / this.cadence.slot);
  }
}
