// The folder in which a learner works on one exercise.

import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Lesson } from "@rowgate/api/exercises";
import { code, grouped, listed, RowgateError } from "@rowgate/core";
import { LIMITS, SOURCE_FILES, type SourceKind, type Submission } from "@rowgate/grader/exercises";
import * as z from "zod/mini";

const NOTE = ".exercise.json";

const noteSchema = z.object({
  format: z.literal(1),
  slug: z.string(),
  hints: z.int().check(z.nonnegative()),
  exercises: z.optional(z.string()),
  server: z.optional(z.string()),
  name: z.optional(z.string()),
});
export type Note = z.infer<typeof noteSchema>;

const ANSWERS: [file: string, kind: SourceKind][] = [
  [SOURCE_FILES.contract, "contract"],
  [SOURCE_FILES.code, "code"],
  ["validate.ts", "code"],
  [SOURCE_FILES.sql, "sql"],
  [SOURCE_FILES.pipeline, "pipeline"],
];

export function writeNote(folder: string, note: Note): void {
  writeFileSync(join(folder, NOTE), `${JSON.stringify(note, null, 2)}\n`);
}

export function readNote(folder: string): Note {
  try {
    return noteSchema.parse(JSON.parse(readFileSync(join(folder, NOTE), "utf8")));
  } catch (cause) {
    const hint = "Give the folder that `rowgate exercise start` made.";
    throw new RowgateError({ message: "no exercise was started here", hint, place: { file: folder } }, { cause });
  }
}

/** Gives the names of the files. It never replaces a learner's work. */
export function layDesk(folder: string, { title, brief, starter, sample }: Lesson, note: Note): string[] {
  const files = [
    { name: "README.md", content: `# ${title}\n\n${brief}` },
    { name: SOURCE_FILES[starter.kind], content: starter.source },
    // A server's names stay within the folder.
    ...sample.filter(({ name }) => /^\w[\w.-]*$/.test(name)),
  ];
  const place = { file: folder };
  try {
    mkdirSync(folder, { recursive: true });
    const taken = readdirSync(folder).find((name) => [NOTE, ...files.map((file) => file.name)].includes(name));
    if (taken)
      throw new RowgateError({ message: `it has a ${code(taken)} already`, hint: "Name a new folder.", place });
    for (const { name, content } of files) writeFileSync(join(folder, name), content, { flag: "wx" });
    writeNote(folder, note);
  } catch (cause) {
    if (!(cause instanceof Error && "code" in cause)) throw cause;
    throw new RowgateError({ message: `cannot write there: ${cause.message}`, place }, { cause });
  }
  return files.map(({ name }) => name);
}

export function readAnswer(folder: string): { file: string; submission: Submission } {
  const found = ANSWERS.filter(([name]) => existsSync(join(folder, name)));
  if (found.length !== 1) {
    const names = (found.length > 0 ? found : ANSWERS).map(([name]) => code(name));
    const message = found.length > 0 ? `it has several answers: ${listed(names)}` : `it has no ${listed(names, "or")}`;
    throw new RowgateError({ message, hint: "Keep your answer in one such file.", place: { file: folder } });
  }
  const [[name, kind]] = found;
  const file = join(folder, name);
  const refusal = (message: string, hint?: string) => new RowgateError({ message, hint, place: { file } });
  const most = LIMITS.sourceCharacters;
  if (statSync(file).size > most) throw refusal(`it is larger than ${grouped(most)} bytes`);
  const source = new TextDecoder().decode(readFileSync(file));
  if (source.includes("\0")) throw refusal("this is not UTF-8 text", "Save it as text in UTF-8.");
  return { file, submission: { kind, source } };
}
