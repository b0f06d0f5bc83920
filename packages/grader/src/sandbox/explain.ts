// Says what went wrong in a learner's code, in words for someone who has never seen a stack trace.

import { inspect } from "node:util";
import { code, type Problem, type RowgateError } from "@rowgate/core";
import * as z from "zod/mini";
import { answerSchema } from "./harness.ts";
import { atLine, CODE_FILE, TOO_DEEP, TOO_LARGE } from "./limits.ts";

const LONGEST_MESSAGE = 300;

const thrownSchema = z.object({ name: z.string(), message: z.string(), stack: z.optional(z.string()) });

const OUTSIDE =
  /^'?(require|process|fetch|XMLHttpRequest|WebSocket|Deno|Bun|fs|std|os|window|document)'? is not defined/;

const HINTS: Record<string, string> = {
  SyntaxError: "Check that no name is declared twice, and that `await` is not used.",
  ReferenceError: "Check its spelling, and declare it with `const` or `let` before it is used.",
  TypeError: "A value may be missing or null, or not what you expect. `console.log(record)` shows what you were given.",
};

function problemOf(name: string, message: string): Problem {
  if (/out of memory|string too long/.test(message)) return TOO_LARGE;
  if (/stack overflow|call stack size/.test(message)) return TOO_DEEP;
  const outside = OUTSIDE.exec(message)?.[1];
  if (outside) {
    const what = outside === "require" ? "`import` and `require` are" : `${code(outside)} is`;
    const hint = "All that it needs is passed to `validate` or `validateBatch`.";
    return { message: `${what} not available: the code cannot reach files, packages or the network`, hint };
  }
  const said = `${name === "SyntaxError" ? "syntax error" : `the code threw ${name}`}: ${message}`;
  return { message: said.slice(0, LONGEST_MESSAGE), hint: Object.hasOwn(HINTS, name) ? HINTS[name] : undefined };
}

export function explainThrown(thrown: unknown): RowgateError {
  const { data } = thrownSchema.safeParse(thrown);
  if (!data) {
    const message = `the code threw ${inspect(thrown, { breakLength: Infinity })}`.slice(0, LONGEST_MESSAGE);
    return atLine({ message, hint: "Return the reasons that a record is bad. Do not throw them." }, undefined);
  }
  const line = data.stack?.split(`${CODE_FILE}:`, 2)[1]?.match(/^\d{1,6}/)?.[0];
  return atLine(problemOf(data.name, data.message), line === undefined ? undefined : Number(line));
}

const WANTED = {
  validate: 'Return a list of reasons, such as `["id is missing"]`, and `[]` for a clean record.',
  validateBatch: "Return the positions of the bad records, counted from 0, such as `[3, 17]`.",
};

/** The reasons by each flagged record's index, from what the harness returned. */
export function readAnswer(json: string, records: number): Map<number, string[]> {
  const answer = answerSchema.safeParse(parsed(json)).data;
  if (answer && "flagged" in answer && answer.flagged.every(([index]) => index >= 0 && index < records)) {
    return new Map(answer.flagged);
  }
  if (answer && "from" in answer) {
    const hint = `${WANTED[answer.from]}${answer.returned === "a promise" ? " Leave out `async`." : ""}`;
    throw atLine({ message: `${code(answer.from)} returned ${answer.returned}`, hint }, undefined);
  }
  if (answer && "undefined" in answer) {
    const hint = "Write `function validate(record)`, or `function validateBatch(records)` to compare records.";
    throw atLine({ message: "the code defines neither `validate` nor `validateBatch`", hint }, undefined);
  }
  const hint = "Leave the built-in objects, such as `JSON` and `Array`, as they are.";
  throw atLine({ message: "the code's answer cannot be read", hint }, undefined);
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
