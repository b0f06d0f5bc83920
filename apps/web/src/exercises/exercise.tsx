"use client";

import type { Lesson } from "@rowgate/api/exercises";
import { useQuery } from "@tanstack/react-query";
import { Attempts } from "../scores/attempts.tsx";
import { Leaderboard } from "../scores/leaderboard.tsx";
import { setParameters, useParameter } from "../ui/address.ts";
import { type Tab, Tabs } from "../ui/controls.tsx";
import { Badge } from "../ui/marks.tsx";
import { Screen } from "../ui/screen.tsx";
import { Subject } from "../ui/states.tsx";
import { Brief } from "./brief.tsx";
import { Help } from "./help.tsx";
import { NameField, useLearner } from "./learner.tsx";
import { STANDINGS } from "./marks.ts";
import { exercisesQuery, lessonQuery } from "./queries.ts";
import { Sample } from "./sample.tsx";
import { Workbench } from "./workbench.tsx";

export function ExerciseScreen() {
  const slug = useParameter("slug");
  const query = useQuery(lessonQuery(slug, useLearner()));
  return (
    <Subject kind="Exercise" name={slug} query={query}>
      {(lesson) => <Exercise key={lesson.slug} lesson={lesson} />}
    </Subject>
  );
}

function Exercise({ lesson }: { lesson: Lesson }) {
  const { slug, title, idea, brief, sample } = lesson;
  const all = useQuery(exercisesQuery(useLearner())).data ?? [];
  const place = all.findIndex((exercise) => exercise.slug === slug);
  const { status, saw_solution } = all[place] ?? lesson;
  const tabs: Tab[] = [
    { id: "brief", label: "Brief", content: <Brief markdown={brief} /> },
    ...(sample.length > 0 ? [{ id: "data", label: "Sample data", content: <Sample files={sample} /> }] : []),
    { id: "hints", label: "Hints", content: <Help lesson={lesson} isFree={status === "passed" || saw_solution} /> },
    {
      id: "scores",
      label: "Scores",
      content: (
        <>
          <Attempts slug={slug} />
          <Leaderboard slug={slug} />
        </>
      ),
    },
  ];
  return (
    <Screen
      title={title}
      trail={[["Exercises", "/exercises/"]]}
      badge={<Badge mark={STANDINGS[status]} />}
      about={idea}
      actions={<NameField />}
    >
      <div className="grid grid-cols-1 items-start gap-5 lg:grid-cols-[5fr_6fr]">
        <Tabs tabs={tabs} value={useParameter("tab")} onChange={(tab) => setParameters({ tab }, "replaceState")} />
        <Workbench lesson={lesson} next={all[place + 1]} />
      </div>
    </Screen>
  );
}
