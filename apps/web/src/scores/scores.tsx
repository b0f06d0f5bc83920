"use client";

import type { Scenario } from "@rowgate/api/exercises";
import { useQuery } from "@tanstack/react-query";
import { NameField } from "../exercises/learner.tsx";
import { scenariosQuery } from "../exercises/queries.ts";
import { setParameters, to, useParameter } from "../ui/address.ts";
import { Tabs } from "../ui/controls.tsx";
import { capitalized } from "../ui/format.ts";
import { Card, Screen } from "../ui/screen.tsx";
import { Loaded } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Attempts } from "./attempts.tsx";
import { Leaderboard } from "./leaderboard.tsx";
import { Submit } from "./submit.tsx";

export function ScoresScreen() {
  const chosen = useParameter("scenario");
  return (
    <Screen
      title="Scores"
      about="How good are your checks? Run any tool on a batch whose defects only the server knows."
      actions={<NameField />}
    >
      <Loaded query={useQuery(scenariosQuery)}>
        {(scenarios) => (
          <Tabs
            tabs={scenarios.map((each) => ({
              id: each.name,
              label: each.name,
              content: <Board key={each.name} scenario={each} />,
            }))}
            value={chosen}
            onChange={(scenario) => setParameters({ scenario, attempt: undefined })}
          />
        )}
      </Loaded>
    </Screen>
  );
}

function Board({ scenario }: { scenario: Scenario }) {
  const { slug, name, defects, decoys } = scenario;
  return (
    <div className="grid grid-cols-1 items-start gap-4 *:flex *:min-w-0 *:flex-col *:gap-4 lg:grid-cols-[3fr_2fr]">
      <div>
        <Submit scenario={scenario} />
        <Card title="The rules">
          <div className="grid gap-4 px-4 pb-4 sm:grid-cols-[3fr_2fr]">
            <Rules title="A row is bad when" kinds={defects} />
            <Rules title="But take care" kinds={decoys} />
          </div>
        </Card>
      </div>
      <div>
        <Leaderboard slug={slug} />
        <Attempts slug={slug} addressOf={(attempt) => to.attempt(name, attempt)} />
      </div>
    </div>
  );
}

function Rules({ title, kinds }: { title: string; kinds: Scenario["defects"] }) {
  return (
    <div>
      <h3 className="mb-1.5 font-medium text-muted text-xs">{title}</h3>
      <ul className="list-disc space-y-1 pl-5">
        {kinds.map(({ kind, description }) => (
          <li key={kind}>
            <Message text={capitalized(description)} />
          </li>
        ))}
      </ul>
    </div>
  );
}
