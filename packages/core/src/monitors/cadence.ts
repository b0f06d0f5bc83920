import { median } from "./statistics.ts";
import { DAY, gapsBetween, HOUR, MINUTE, WEEK } from "./time.ts";

/** How a dataset's batches arrive, which settles what a count can be compared with. */
export interface Cadence {
  /** `irregular` is many batches a day at no set times, whose sizes mean little until they are added up. */
  kind: "regular" | "irregular";
  /** The length of a slot of the week: a day, an hour, or the whole week when batches are too rare to have any. */
  slot: number;
  /** Added to a time, it keeps a job that runs near the edge of a slot from straying over it. */
  shift: number;
}

/** The latest batches that tell the cadence. */
export const CADENCE_READ = 200;

export function cadenceOf(batches: readonly { at: number }[]): Cadence {
  const gaps = gapsBetween(batches);
  const gap = median(gaps);
  const mostly = <Item>(items: readonly Item[], test: (item: Item) => boolean) =>
    items.filter(test).length >= 0.7 * items.length;
  const regular = (slot: number): Cadence => {
    const nearEdge = mostly(batches, ({ at }) => Math.abs(at - Math.round(at / slot) * slot) <= slot / 8);
    return { kind: "regular", slot, shift: nearEdge ? slot / 2 : 0 };
  };

  if (gap > WEEK / 2) return { kind: "regular", slot: WEEK, shift: 0 };
  if (gap > 16 * HOUR && mostly(gaps, (each) => each > 12 * HOUR)) return regular(DAY);
  if (gap >= MINUTE && mostly(gaps, (each) => Math.abs(each - gap) <= gap / 4)) return regular(HOUR);
  // A timetable, such as 06:00 and 10:00: each hour has one batch, and the day before had one then too.
  const hours = new Set(batches.map(({ at }) => Math.round(at / HOUR)));
  const recurs = mostly([...hours], (hour) => hours.has(hour - 24) || hours.has(hour + 24));
  const timetabled = recurs && hours.size >= 0.9 * batches.length;
  return timetabled ? regular(HOUR) : { kind: "irregular", slot: DAY, shift: 0 };
}
