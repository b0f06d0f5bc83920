import { sum } from "../values/sum.ts";
import { code, counted, grouped, listed, quote } from "../wording.ts";
import type { Margins, Shift, Sighting } from "./columns.ts";
import { describeBand, percent } from "./finding.ts";
import { WARM_UP } from "./history.ts";
import { kindOf } from "./renames.ts";
import { expectShare } from "./series.ts";

interface Tally extends Sighting {
  counts: Map<string, number>;
}

const LARGE = 0.05;
/** A set with a value rarer than this, over all its batches, probably has others that have not come up yet. */
const COMMON = 10;

/** A new value in a closed set, or else the category whose share has moved the most. */
export function judgeCategories(sightings: Sighting[], sighting: Sighting, margins: Margins): Shift | undefined {
  const past = sightings.flatMap(tallyOf);
  if (past.length < Math.max(WARM_UP, 0.8 * sightings.length) || sighting.column.pii) return undefined;
  const { totals, renewals } = survey(past);
  // Values that are replaced from batch to batch, such as a file's name, are no categories.
  if (renewals > past.length / 5) return undefined;

  const name = code(sighting.column.name);
  const closed = [...totals.values()].every((total) => total >= COMMON);
  const [now] = tallyOf(sighting);
  if (!now) {
    const { distinct } = sighting.column;
    if (!closed || distinct <= 2 * totals.size) return undefined;
    const message = `${name} has ${counted(distinct, "distinct value")}; it had only ${grouped(totals.size)}.`;
    return { observed: distinct, expected: { low: 1, high: 2 * totals.size }, message };
  }

  const fresh = [...now.counts].filter(([value]) => !totals.has(value));
  // Numbers are no closed set, and a batch larger than all before it is bound to turn up rare values.
  if (fresh.length > 0 && closed && kindOf(now.column) === "string" && now.values <= sum(totals.values())) {
    const observed = sum(fresh.map(([, count]) => count)) / now.values;
    const values = listed(
      fresh.map(([value]) => quote(value)),
      "and",
      5,
    );
    const rows = counted(Math.round(observed * now.values), "row");
    const message = `${name} has ${fresh.length > 1 ? "new values" : "a new value"}, ${values}, in ${rows}.`;
    return { observed, expected: { low: 0, high: 0 }, message };
  }
  return shiftedShare(past, now, new Set([...totals.keys(), ...now.counts.keys()]), margins);
}

function shiftedShare(past: Tally[], now: Tally, categories: Set<string>, margins: Margins): Shift | undefined {
  const large = LARGE * margins.leeway;
  let worst: Shift | undefined;
  let furthest = 0;
  for (const value of categories) {
    const shareIn = ({ counts, values }: Tally) => (counts.get(value) ?? 0) / values;
    const observed = shareIn(now);
    if (past.every((tally) => Math.abs(shareIn(tally) - observed) <= large)) continue;
    const shares = past.map(({ at, counts, values, markedExpected }) => ({
      at,
      count: counts.get(value) ?? 0,
      of: values,
      markedExpected,
    }));
    const expected = expectShare(shares, now.values, margins.unlikely, large);
    const distance = Math.max(expected.low - observed, observed - expected.high);
    if (distance <= furthest) continue;
    const message = `${quote(value)} is ${percent(observed)} of ${code(now.column.name)}; ${describeBand(expected, percent)}.`;
    [worst, furthest] = [{ observed, expected, message }, distance];
  }
  return worst;
}

/** Nothing, unless the profile lists every value. */
function tallyOf(sighting: Sighting): Tally[] {
  const { top, distinct } = sighting.column;
  if (!top || top.length < distinct) return [];
  return [{ ...sighting, counts: new Map(top.map(({ value, count }) => [value, count])) }];
}

/** Each value's rows over all the batches, and how many batches had a tenth of their rows in values new to them. */
function survey(past: Tally[]): { totals: Map<string, number>; renewals: number } {
  const totals = new Map<string, number>();
  let renewals = -1;
  for (const { counts, values } of past) {
    let fresh = 0;
    for (const [value, count] of counts) {
      if (!totals.has(value)) fresh += count;
      totals.set(value, (totals.get(value) ?? 0) + count);
    }
    if (fresh > values / 10) renewals++;
  }
  return { totals, renewals };
}
