// What commands ask of a classroom, which is in this process or on a shared server.

import { RowgateError } from "@rowgate/core";
import { Examiner, type Result, readTrack, type Submission } from "@rowgate/grader/exercises";
import { parseResponse } from "hono/client";
import { type Server, serverOf } from "../client/place.ts";
import { clientOf } from "../client/remote.ts";
import { MINUTE } from "../time.ts";
import type { Environment } from "../workspace/folder.ts";
import { openWorkspace, peekWorkspace } from "../workspace/workspace.ts";
import { ANONYMOUS, Classroom } from "./classroom.ts";
import type { ExerciseSummary, Lesson, Progress } from "./schema.ts";
import { readProgress } from "./standings.ts";

export interface Course {
  list(): Promise<ExerciseSummary[]>;
  lesson(slug: string): Promise<Lesson>;
  submit(slug: string, submission: Submission): Promise<Result>;
  /** With `ask`, also before passing, which leaves the ranking. */
  solution(slug: string, ask: boolean): Promise<Submission>;
  progress(): Promise<Progress>;
}

export interface CourseOptions {
  name?: string;
  /** A teacher's folder. */
  exercises?: string;
}

export function courseOf(environment: Environment, options: CourseOptions): Course {
  const server = serverOf(environment);
  if (server && options.exercises !== undefined) {
    const hint = "Give the folder to `rowgate serve --exercises`, or leave out the server.";
    throw new RowgateError({ message: "a server has its own exercises", hint });
  }
  return server ? shared(server, options.name) : local(environment, options);
}

function local(environment: Environment, { name = ANONYMOUS, exercises }: CourseOptions): Course {
  const track = readTrack(exercises);
  const classroom = (open: typeof openWorkspace) => new Classroom(open(environment).db, track, new Examiner());
  return {
    list: async () => classroom(peekWorkspace).list(name),
    lesson: async (slug) => classroom(peekWorkspace).lesson(slug, name),
    submit: async (slug, submission) => classroom(openWorkspace).submit(slug, name, submission),
    solution: async (slug, ask) => classroom(openWorkspace)[ask ? "askForSolution" : "solution"](slug, name),
    progress: async () => readProgress(peekWorkspace(environment).db, track, Date.now()),
  };
}

function shared(server: Server, name: string | undefined): Course {
  const { api } = clientOf(server);
  const exercise = api.exercises[":slug"];
  const at = (slug: string) => ({ param: { slug: encodeURIComponent(slug) } });
  return {
    list: async () => (await parseResponse(api.exercises.$get({ query: { name } }))).items,
    lesson: (slug) => parseResponse(exercise.$get({ ...at(slug), query: { name } })),
    submit(slug, submission) {
      // It may wait behind a whole class.
      const init = { signal: AbortSignal.timeout(5 * MINUTE) };
      return parseResponse(exercise.submissions.$post({ ...at(slug), json: { name, ...submission } }, { init }));
    },
    solution: (slug, ask) =>
      ask
        ? parseResponse(exercise.solution.$post({ ...at(slug), json: { name } }))
        : parseResponse(exercise.solution.$get({ ...at(slug), query: { name } })),
    progress: () => parseResponse(api.progress.$get()),
  };
}
