import { useQuery } from "@tanstack/react-query";
import { briefingQuery } from "../api/queries.ts";
import { Card } from "../ui/screen.tsx";
import { Loaded } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

const BULLETS = [
  ["What happened", "happened"],
  ["What changed", "changed"],
  ["What to do", "to_do"],
] as const;

/** The built-in one shows at once. If the server has a model, its text follows. */
export function Briefing({ run }: { run: string }) {
  const [builtIn, best] = [useQuery(briefingQuery(run, "true")), useQuery(briefingQuery(run, "false"))];
  return (
    <Card title="Briefing" about={best.data?.model ? `Written by ${best.data.model}` : "From the report"}>
      <Loaded query={best.data ? best : builtIn}>
        {(briefing) => (
          <div className="flex flex-col gap-2 px-4 pb-4">
            <dl className="grid gap-x-4 sm:grid-cols-[auto_1fr] sm:gap-y-2">
              {BULLETS.map(([label, key]) => (
                <div key={key} className="col-span-full grid grid-cols-subgrid max-sm:not-last:mb-2">
                  <dt className="text-muted">{label}</dt>
                  <dd>
                    <Message text={briefing[key]} />
                  </dd>
                </div>
              ))}
            </dl>
            {briefing.note && (
              <p className="border-t pt-2 text-muted text-xs">
                <Message text={briefing.note} />
              </p>
            )}
          </div>
        )}
      </Loaded>
    </Card>
  );
}
