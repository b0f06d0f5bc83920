"use client";

import type { ExerciseSummary } from "@rowgate/api/exercises";
import { counted } from "@rowgate/core/wording";
import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { to } from "../ui/address.ts";
import { Link } from "../ui/link.tsx";
import { Badge, MarkTile } from "../ui/marks.tsx";
import { Screen } from "../ui/screen.tsx";
import { Loaded } from "../ui/states.tsx";
import { NameField, useCaller, useLearner } from "./learner.tsx";
import { KINDS, STANDINGS } from "./marks.ts";
import { exercisesQuery } from "./queries.ts";

export function ExercisesScreen() {
  const query = useQuery(exercisesQuery(useLearner()));
  const role = useCaller()?.role;
  const actions = (
    <>
      <NameField />
      {role && role !== "learner" && (
        <Link href="/class/" className="button">
          <Users /> Class
        </Link>
      )}
    </>
  );
  return (
    <Screen
      title="Exercises"
      about="One idea each. Your answer is graded on data that you have not seen."
      actions={actions}
    >
      <Loaded query={query}>
        {(exercises) => (
          <>
            <Progress exercises={exercises} />
            <ol className="card divide-y overflow-hidden">
              {exercises.map((exercise, index) => (
                <Entry key={exercise.slug} exercise={exercise} number={index + 1} />
              ))}
            </ol>
          </>
        )}
      </Loaded>
    </Screen>
  );
}

function Progress({ exercises }: { exercises: ExerciseSummary[] }) {
  const left = exercises.filter(({ status }) => status !== "passed");
  const passed = exercises.length - left.length;
  return (
    <div className="card flex flex-wrap items-center gap-x-5 gap-y-3 p-4">
      <p className="font-semibold text-base tabular-nums">
        {passed} of {exercises.length} passed
      </p>
      <div aria-hidden className="flex min-w-32 grow gap-1">
        {exercises.map(({ slug, status }) => (
          <span key={slug} className={`h-2 flex-1 rounded-full ${status === "passed" ? "bg-good-fill" : "bg-line"}`} />
        ))}
      </div>
      {left.length > 0 && (
        <Link href={to.exercise(left[0].slug)} className="button button-primary">
          {passed === 0 && left[0].status === "new" ? "Begin" : "Continue"}
        </Link>
      )}
    </div>
  );
}

function Entry({ exercise, number }: { exercise: ExerciseSummary; number: number }) {
  const { slug, title, idea, kind, status, attempts } = exercise;
  return (
    <li>
      <Link href={to.exercise(slug)} className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-page">
        <MarkTile mark={STANDINGS[status]} />
        <span className="min-w-0 grow">
          <span className="block font-semibold">
            {number}. {title}
          </span>
          <span className="block text-muted">{idea}</span>
        </span>
        <span className="whitespace-nowrap text-muted text-xs max-sm:sr-only">
          {status === "tried" ? counted(attempts, "attempt") : STANDINGS[status].label}
        </span>
        <span className="w-22 shrink-0 text-right max-sm:hidden">
          <Badge mark={KINDS[kind]} />
        </span>
      </Link>
    </li>
  );
}
