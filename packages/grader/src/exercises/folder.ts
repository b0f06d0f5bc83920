// Reads exercises from folders, which teachers write by hand.

import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, extname, join, resolve } from "node:path";
import { code, listed, parseContract, RowgateError } from "@rowgate/core";
import { isScenario, SCENARIOS, type Subject } from "@rowgate/datagen";
import * as z from "zod/mini";
import { acceptedBy, definitionSchema, type Exercise, type Submission, type Task } from "./model.ts";
import { SCENARIO_PREFIX } from "./scenarios.ts";
import { readYaml } from "./yaml.ts";

const DEFINITION = "exercise.yaml";
const ENDINGS = { contract: [".yaml", ".yml"], code: [".js", ".ts"], sql: [".sql"], pipeline: [".yaml", ".yml"] };

function refusal(file: string, message: string, hint?: string): RowgateError {
  return new RowgateError({ message, hint, place: { file } });
}

function read(file: string): string {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw refusal(file, "there is no such file");
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)).replace(/\r\n?/g, "\n");
  } catch (cause) {
    if (cause instanceof TypeError) throw refusal(file, "this is not UTF-8 text", "Save it as text in UTF-8.");
    throw refusal(file, "there is no permission to read it");
  }
}

/** In the order of their numbers, and without hidden ones. */
function namesIn(folder: string): string[] {
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => !/^[._]/.test(name)).sort(new Intl.Collator("en", { numeric: true }).compare);
}

function subjectIn(folder: string, name: string): Subject {
  if (isScenario(name)) return name;
  const file = join(folder, name);
  if (existsSync(file)) return parseContract(read(file), file);
  const hint = `Use ${listed(Object.keys(SCENARIOS).map(code), "or")}, or the name of a contract in this folder.`;
  throw refusal(join(folder, DEFINITION), `there is no scenario or file ${code(name)}`, hint);
}

/** The files of a folder whose endings are of a kind that the task takes. */
function sourcesIn(folder: string, task: Task): (Submission & { name: string })[] {
  return namesIn(folder).flatMap((file) => {
    const kind = acceptedBy(task).find((kind) => ENDINGS[kind].includes(extname(file)));
    return kind ? { name: basename(file, extname(file)), kind, source: read(join(folder, file)) } : [];
  });
}

function slugOf(folder: string): string {
  const slug = basename(resolve(folder)).replace(/^\d+-/, "");
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(slug) && !slug.startsWith(SCENARIO_PREFIX)) return slug;
  const hint = `Use small letters, digits and \`-\`, as in 10-first-steps, and do not start with ${code(SCENARIO_PREFIX)}.`;
  throw refusal(folder, "the folder's name cannot name an exercise", hint);
}

function readExercise(folder: string): Exercise {
  const file = join(folder, DEFINITION);
  const scenario = z.pipe(
    z.string(),
    z.transform((name) => subjectIn(folder, name)),
  );
  const definition = readYaml(read(file), file, definitionSchema(scenario));
  const sources = sourcesIn(folder, definition.task);
  const [starter, solution] = ["starter", "solution"].map((wanted): Submission => {
    const found = sources.filter(({ name }) => name === wanted);
    if (found.length === 1) return { kind: found[0].kind, source: found[0].source };
    const files = acceptedBy(definition.task).map((kind) => code(wanted + ENDINGS[kind][0]));
    throw refusal(folder, `it needs one ${wanted}, and has ${found.length}`, `Name it ${listed(files, "or")}.`);
  });
  const nearMisses = sourcesIn(join(folder, "near-misses"), definition.task);
  return { slug: slugOf(folder), ...definition, brief: read(join(folder, "brief.md")), starter, solution, nearMisses };
}

/** The exercise that a folder is, or those that it holds. */
export function readExercises(folder: string): Exercise[] {
  if (existsSync(join(folder, DEFINITION))) return [readExercise(folder)];
  const exercises = namesIn(folder)
    .map((name) => join(folder, name))
    .filter((inner) => [DEFINITION, "brief.md"].some((file) => existsSync(join(inner, file))))
    .map(readExercise);
  if (exercises.length === 0) {
    throw refusal(folder, "there are no exercises here", `An exercise is a folder with an ${code(DEFINITION)}.`);
  }
  const twice = exercises.find(({ slug }, i) => exercises.findIndex((other) => other.slug === slug) < i);
  if (twice) throw refusal(folder, `two exercises are named ${code(twice.slug)}`, "Rename the folder of one.");
  return exercises;
}
