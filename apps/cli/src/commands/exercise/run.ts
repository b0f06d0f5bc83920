import { join, resolve } from "node:path";
import { type Course, courseOf, type Standing } from "@rowgate/api/exercises";
import { counted, RowgateError } from "@rowgate/core";
import { EXIT } from "../../exit-status.ts";
import { environmentFor } from "../../history.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { aligned } from "../../terminal/layout.ts";
import { listing } from "../../terminal/listing.ts";
import { print } from "../../terminal/output.ts";
import { printable, printableJson, printableLines } from "../../terminal/printable.ts";
import type { CourseFlags } from "./command.ts";
import { layDesk, type Note, readAnswer, readNote, writeNote } from "./desk.ts";
import { describeResult, describeStanding } from "./summary.ts";

function courseAt({ server, ...options }: Omit<CourseFlags, "json">): Course {
  return courseOf(environmentFor(server), options);
}

/** The one that a folder was started from. The folder may be someone else's, so it cannot choose who gets the token. */
function courseIn({ server = "", ...options }: Note): Course {
  const { ROWGATE_SERVER, ROWGATE_TOKEN } = process.env;
  if (server && ROWGATE_TOKEN && server !== ROWGATE_SERVER) {
    const hint = "Set ROWGATE_SERVER to that address, if ROWGATE_TOKEN is meant for it.";
    throw new RowgateError({ message: `this exercise was started from ${server}`, hint });
  }
  return courseAt({ server, ...options });
}

export async function list({ json, ...where }: CourseFlags): Promise<void> {
  const exercises = await courseAt(where).list();
  print(exercises, json, (colours) => {
    const rows = exercises.map((exercise) => ({
      exercise: exercise.slug,
      title: exercise.title,
      kind: exercise.kind,
      status: describeStanding(exercise),
    }));
    const next = exercises.find(({ status }) => status !== "passed");
    const advice = next ? `Next: rowgate exercise start ${printable(next.slug)}` : "You have passed them all.";
    return [...listing(rows, colours, { exercise: colours.bold }), "", `  ${advice}`];
  });
}

export async function start(slug: string, folder: string, { json, ...where }: CourseFlags): Promise<void> {
  const lesson = await courseAt(where).lesson(slug);
  const server = where.server ?? process.env.ROWGATE_SERVER;
  const exercises = where.exercises && resolve(where.exercises);
  const files = layDesk(folder, lesson, { format: 1, slug, hints: 0, name: where.name, server, exercises });
  const [brief, answer, ...sample] = files.map((name) => join(folder, name));
  print({ slug, folder, brief, answer, sample }, json, ({ bold, dim }) => {
    const steps = [
      ["Read", brief],
      ...sample.map((file) => ["Look at", file]),
      ["Edit", answer],
      ["Then", `rowgate exercise submit ${folder}`],
      ["If stuck", `rowgate exercise hint ${folder}`],
    ];
    return [bold(printable(lesson.title)), ...aligned(steps, [dim])];
  });
}

export async function hint(folder: string, json: boolean | undefined): Promise<void> {
  const note = readNote(folder);
  const all = (await courseIn(note).lesson(note.slug)).hints;
  const hints = all.slice(0, note.hints + 1);
  writeNote(folder, { ...note, hints: hints.length });
  print({ hints }, json, ({ bold }) =>
    hints.map((text, i) => `${bold(`Hint ${i + 1} of ${all.length}:`)} ${printable(text)}`),
  );
}

export async function submit(folder: string, json: boolean | undefined): Promise<void> {
  const note = readNote(folder);
  const { file, submission } = readAnswer(folder);
  const result = await courseIn(note).submit(note.slug, submission);
  if (!result.passed) process.exitCode = EXIT.failed;
  process.stdout.write(json ? printableJson(result) : describeResult(result, file, coloursOf(process.stdout)));
}

export async function solution(folder: string, { giveUp, json }: { giveUp?: true; json?: true }): Promise<void> {
  const note = readNote(folder);
  const course = courseIn(note);
  const { status, saw_solution } = await course.lesson(note.slug);
  const isOpen = status === "passed" || saw_solution;
  if (!isOpen && !giveUp) {
    const hint = "`--give-up` shows it now, and takes you off this exercise's leaderboard.";
    throw new RowgateError({ message: "you have not passed this exercise yet", hint });
  }
  const found = await course.solution(note.slug, !isOpen);
  print(found, json, () => [printableLines(found.source.trimEnd().replaceAll("\t", "  "))]);
}

export async function progress({ json, ...where }: CourseFlags): Promise<void> {
  const found = await courseAt(where).progress();
  print(found, json, (colours) => {
    const { exercises, learners } = found;
    if (learners.length === 0) return ["Nobody has begun."];
    const rows = learners.map(({ name, passed, exercises: standings }) => ({
      learner: name,
      passed,
      ...Object.fromEntries(standings.map((standing, i) => [`#${i + 1}`, markOf(standing)])),
    }));
    const key = exercises.map(({ slug }, i) => [`#${i + 1}`, slug]);
    const legend = `${counted(learners.length, "learner")}: ✔ passed, ✖ tried, · not begun, * asked for the solution`;
    return [...listing(rows, colours), "", ...aligned(key, [colours.dim]), "", `  ${colours.dim(legend)}`];
  });
}

function markOf({ status, saw_solution }: Standing): string {
  return { passed: "✔", tried: "✖", new: "·" }[status] + (saw_solution ? "*" : "");
}
