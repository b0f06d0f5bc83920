import { printScore } from "@rowgate/core/wording";
import { useInfiniteQuery } from "@tanstack/react-query";
import { useLearner } from "../exercises/learner.tsx";
import { NOT_YET, STANDINGS } from "../exercises/marks.ts";
import { attemptsQuery } from "../exercises/queries.ts";
import { Link } from "../ui/link.tsx";
import { Badge } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { Empty, Pages } from "../ui/states.tsx";
import { Ago } from "../ui/text.tsx";

const OPEN = { ...STANDINGS.tried, label: "Open" };

/** The learner's own. With `addressOf`, each is a link. */
export function Attempts({ slug, addressOf }: { slug: string; addressOf?: (id: string) => string }) {
  const query = useInfiniteQuery(attemptsQuery(slug, useLearner()));
  return (
    <Card title="Your attempts" about="Newest first" className="overflow-hidden">
      <Pages query={query} empty={<Empty title="You have made none yet" />}>
        {(attempts) => (
          <table className="rows">
            <thead>
              <tr>
                <th>When</th>
                <th>Result</th>
                <th className="w-full">F1</th>
              </tr>
            </thead>
            <tbody>
              {attempts.map(({ id, at, f1, passed }) => (
                <tr key={id}>
                  <td>
                    {addressOf ? (
                      <Link href={addressOf(id)} className="link">
                        <Ago at={at} />
                      </Link>
                    ) : (
                      <Ago at={at} />
                    )}
                  </td>
                  <td>
                    <Badge mark={f1 === null ? OPEN : passed ? STANDINGS.passed : NOT_YET} />
                  </td>
                  <td>
                    <div className="flex items-center gap-3">
                      {printScore(f1 ?? 0)}
                      <div className="h-1.5 grow rounded-full bg-wash">
                        <div className="h-full rounded-full bg-accent" style={{ width: `${100 * (f1 ?? 0)}%` }} />
                      </div>
                    </div>
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Pages>
    </Card>
  );
}
