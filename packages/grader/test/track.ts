// Rowgate's own exercises, and an examiner whose processes run from the bundle.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Examiner, readExercises } from "../src/exercises/index.ts";

const ROOT = join(import.meta.dirname, "../../..");

export const TRACK = join(ROOT, "exercises");
export const EXERCISES = readExercises(TRACK);
export const exercise = (wanted) => EXERCISES.find(({ slug }) => slug === wanted);
export const examiner = new Examiner(pathToFileURL(join(ROOT, "dist/examiner.js")));
