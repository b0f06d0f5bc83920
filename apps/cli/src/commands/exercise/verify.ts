import { counted, printScore } from "@rowgate/core";
import { Examiner, readExercises, readTrack, type Verification, verifyExercise } from "@rowgate/grader/exercises";
import { EXIT } from "../../exit-status.ts";
import type { Colours } from "../../terminal/colours.ts";
import { aligned } from "../../terminal/layout.ts";
import { print } from "../../terminal/output.ts";
import { withProgress } from "../../terminal/progress.ts";
import { painted } from "./summary.ts";

export async function verify(folder: string | undefined, { seeds, json }: { seeds: number; json?: true }) {
  const examiner = new Examiner();
  const verified: Verification[] = [];
  await withProgress("Verifying", async (say) => {
    for (const exercise of folder === undefined ? readTrack() : readExercises(folder)) {
      say(`Verifying ${exercise.slug}`);
      verified.push(await verifyExercise(exercise, examiner, seeds));
    }
  });
  const sound = verified.filter(({ sound }) => sound).length;
  if (sound < verified.length) process.exitCode = EXIT.failed;
  print(verified, json, (colours) => [
    ...verified.flatMap((verification) => describe(verification, colours)),
    `Sound on ${counted(seeds, "seed")}: ${sound} of ${counted(verified.length, "exercise")}.`,
  ]);
}

function describe({ slug, sound, entries }: Verification, colours: Colours): string[] {
  const rows = entries.map(({ name, should, f1, fault }) => [
    name,
    `F1 ${[...new Set([f1.min, f1.max].map((score) => printScore(score)))].join(" to ")}`,
    fault === undefined ? { pass: "passes", fail: "fails" }[should] : `should ${should}, but ${fault}`,
  ]);
  const paint = (words: string) => (words.startsWith("should") ? colours.red(words) : colours.dim(words));
  return [painted(sound, colours.bold(slug), colours), ...aligned(rows, [undefined, undefined, paint]), ""];
}
