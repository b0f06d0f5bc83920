import { DAY } from "./time.ts";

const ALARMS_TO_ADOPT = 5;

/** Alarms in a row on one side of their bands. A change that lasts is the new normal. */
export class Streak<Alarm extends { at: number }> {
  private alarms: Alarm[] = [];
  private above = false;

  /** Once there are five that span three days, ends the streak and returns the latest of them. */
  add(alarm: Alarm, above: boolean): Alarm[] | undefined {
    if (above !== this.above) this.end();
    this.above = above;
    this.alarms.push(alarm);
    if (this.alarms.length < ALARMS_TO_ADOPT || alarm.at - this.alarms[0].at < 3 * DAY) return undefined;
    return this.alarms.splice(0).slice(-ALARMS_TO_ADOPT);
  }

  get length(): number {
    return this.alarms.length;
  }

  end(): void {
    this.alarms.length = 0;
  }
}
