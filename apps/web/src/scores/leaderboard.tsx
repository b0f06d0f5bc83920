import { printScore } from "@rowgate/core/wording";
import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useLearner } from "../exercises/learner.tsx";
import { leaderboardQuery } from "../exercises/queries.ts";
import { Card } from "../ui/screen.tsx";
import { Empty, Few, Loaded } from "../ui/states.tsx";

export function Leaderboard({ slug }: { slug: string }) {
  const learner = useLearner();
  return (
    <Card title="Leaderboard" about="By the mean F1 of the last five attempts" className="overflow-hidden">
      <Loaded query={useQuery(leaderboardQuery(slug))}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="Nobody is ranked yet" />
          ) : (
            <Few of={all} step={30}>
              {(ranks) => (
                <table className="rows">
                  <thead>
                    <tr>
                      <th>Rank</th>
                      <th className="w-full">Name</th>
                      <th>Mean F1</th>
                      <th>Attempts</th>
                    </tr>
                  </thead>
                  <tbody>
                    {ranks.map(({ rank, name, mean_f1, attempts, provisional }) => (
                      <tr key={name} className={clsx(name === learner && "bg-accent/6")}>
                        <td>{rank}</td>
                        <th scope="row" className="wrap-anywhere">
                          <span className="font-semibold">{name}</span>
                          <span className="text-muted text-xs">
                            {name === learner && " (you)"}
                            {provisional && " · under 3 batches"}
                          </span>
                        </th>
                        <td>{printScore(mean_f1)}</td>
                        <td>{attempts}</td>
                      </tr>
                    ))}
                  </tbody>
                </table>
              )}
            </Few>
          )
        }
      </Loaded>
    </Card>
  );
}
