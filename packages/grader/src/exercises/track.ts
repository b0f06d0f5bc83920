import { fileURLToPath } from "node:url";
import { readExercises } from "./folder.ts";
import type { Exercise } from "./model.ts";

/** The package has it beside dist/, where this code runs. */
const TRACK_FOLDER = fileURLToPath(new URL("../exercises", import.meta.url));

/** Rowgate's exercises and then a teacher's, of which one with the same slug takes the other's place. */
export function readTrack(own?: string): Exercise[] {
  const all = [...readExercises(TRACK_FOLDER), ...(own === undefined ? [] : readExercises(own))];
  return [...new Map(all.map((exercise) => [exercise.slug, exercise])).values()];
}
