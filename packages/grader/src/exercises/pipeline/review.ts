import { counted, grouped } from "@rowgate/core";
import { Random } from "@rowgate/datagen";
import type { TaskOf } from "../model.ts";
import { type JudgedDay, type Result, resultOfDays } from "../result.ts";
import type { Design } from "./design.ts";
import { type Day, isTooBad, NO_ROWS, type Outcome, type Rows, runDay } from "./run.ts";

/** Each is held against what a day should have come to. Together they leave one right outcome. */
const REQUIREMENTS: [name: string, isMet: (got: Outcome, wanted: Outcome) => boolean][] = [
  [
    "Good rows arrive. On a usable day, every good row is published, once.",
    (got, wanted) => wanted.alerted || got.published.good === wanted.published.good,
  ],
  ["Bad rows stay out. No bad row is ever published.", (got) => got.published.bad === 0],
  [
    "Nothing is lost. The quarantine gets every bad row of a whole batch, once, and no other row.",
    ({ quarantined }, wanted) => quarantined.good === 0 && quarantined.bad === wanted.quarantined.bad,
  ],
  [
    "All or nothing. A batch that is blocked or cut short publishes no row.",
    (got, wanted) => !wanted.alerted || got.published.good === 0,
  ],
  [
    "Someone is told. A batch that is blocked or cut short raises an alert.",
    (got, wanted) => got.alerted || !wanted.alerted,
  ],
  ["No false alarms. A day that publishes raises no alert.", (got, wanted) => !got.alerted || wanted.alerted],
];

function wantedOf(day: Day): Outcome {
  const alerted = day.breaksOff || isTooBad(day);
  const quarantined = day.breaksOff ? NO_ROWS : { good: 0, bad: day.bad };
  return { published: alerted ? NO_ROWS : { good: day.good, bad: 0 }, quarantined, alerted };
}

function inWords({ published, quarantined, alerted }: Outcome): string {
  const some = ({ good, bad }: Rows) => {
    if (good > 0 && bad > 0) return `${grouped(good)} good and ${counted(bad, "bad row")}`;
    return good > 0 ? counted(good, "good row") : bad > 0 ? counted(bad, "bad row") : "nothing";
  };
  return `${some(published)} published, ${some(quarantined)} quarantined, ${alerted ? "an" : "no"} alert`;
}

function judge(design: Design, story: string, day: Day): JudgedDay {
  const [got, wanted] = [runDay(design, day), wantedOf(day)];
  const ideas = REQUIREMENTS.filter(([, isMet]) => !isMet(got, wanted)).map(([name]) => name);
  const bad = day.breaksOff || day.bad > 0;
  return { story, expected: inWords(wanted), got: inWords(got), right: ideas.length === 0, bad, ideas };
}

export function reviewDesign({ days }: TaskOf<"pipeline">, design: Design, seeds: readonly string[]): Result {
  return resultOfDays(
    seeds
      .map(Random.from)
      .map((random) =>
        days.map(({ story, good, bad, breaks_off }) =>
          judge(design, story, { good: random.between(...good), bad: random.between(...bad), breaksOff: breaks_off }),
        ),
      ),
  );
}
