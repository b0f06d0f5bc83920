"use client";

import type { Progress } from "@rowgate/api/exercises";
import { counted } from "@rowgate/core/wording";
import { useQuery } from "@tanstack/react-query";
import { Eye } from "lucide-react";
import { to } from "../ui/address.ts";
import { Scroller } from "../ui/controls.tsx";
import { Link } from "../ui/link.tsx";
import { type Mark, MarkIcon } from "../ui/marks.tsx";
import { Card, Screen } from "../ui/screen.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { STANDINGS } from "./marks.ts";
import { progressQuery } from "./queries.ts";

const ASKED: Mark = { label: "Asked for the solution", Icon: Eye, tone: "note" };
const COMMANDS = ["rowgate token create --role learner --name NAME", "rowgate serve --exercises FOLDER"];

export function ClassScreen() {
  return (
    <Screen
      title="Class"
      trail={[["Exercises", "/exercises/"]]}
      about="Who has passed what, and how many attempts they have made."
    >
      <Loaded query={useQuery(progressQuery)}>
        {(progress) =>
          progress.learners.length > 0 ? (
            <Register {...progress} />
          ) : (
            <Empty card title="Nobody has begun" commands={COMMANDS}>
              Give each learner a token. You can add exercises of your own, too.
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Register({ exercises, learners }: Progress) {
  const legend = [...Object.values(STANDINGS), ASKED].map((mark) => (
    <span key={mark.label} aria-hidden className="flex items-center gap-1 pl-2 text-muted text-xs">
      <MarkIcon mark={mark} /> {mark.label}
    </span>
  ));
  return (
    <Card title="Learners" about={counted(learners.length, "learner")} actions={legend}>
      <Scroller label="Table of learners" className="rounded-b-xl">
        <table className="rows">
          <thead>
            <tr className="align-bottom">
              <th>Learner</th>
              <th>Passed</th>
              {exercises.map(({ slug, title }, index) => (
                <th key={slug}>
                  <Link href={to.exercise(slug)} className="block min-w-18 whitespace-normal text-ink hover:underline">
                    {title}
                  </Link>
                  {learners.filter(({ exercises }) => exercises[index].status === "passed").length} passed
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {learners.map(({ name, passed, exercises }) => (
              <tr key={name}>
                <th scope="row">
                  <span className="block max-w-48 truncate font-semibold">{name}</span>
                </th>
                <td className="whitespace-nowrap">
                  {passed} of {exercises.length}
                </td>
                {exercises.map(({ slug, status, attempts, saw_solution }) => (
                  <td key={slug}>
                    <span className="flex items-center gap-1.5">
                      <MarkIcon mark={STANDINGS[status]} />
                      {attempts > 0 && <span title={counted(attempts, "attempt")}>{attempts}</span>}
                      {saw_solution && <MarkIcon mark={ASKED} />}
                    </span>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </Card>
  );
}
