import type { Lesson } from "@rowgate/api/exercises";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Lightbulb } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../ui/dialog.tsx";
import { Card } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { useLearner } from "./learner.tsx";
import { Listing } from "./listing.tsx";
import { readSolution, refreshScores } from "./queries.ts";
import { useStored } from "./stored.ts";

/** `isFree` says that seeing the solution would cost nothing. */
export function Help({ lesson: { slug, hints }, isFree }: { lesson: Lesson; isFree: boolean }) {
  const [count = "0", setCount] = useStored("hints", slug, useLearner());
  const shown = hints.slice(0, Number(count));
  return (
    <>
      <Card title="Hints" about="Each gives more away. They cost nothing.">
        <div className="flex flex-col items-start gap-3 px-4 pb-4">
          <ol aria-live="polite" className="list-decimal space-y-2 pl-5 leading-6 empty:hidden">
            {shown.map((hint) => (
              <li key={hint}>
                <Message text={hint} />
              </li>
            ))}
          </ol>
          {shown.length < hints.length && (
            <button type="button" className="button" onClick={() => setCount(String(shown.length + 1))}>
              <Lightbulb /> Show hint {shown.length + 1} of {hints.length}
            </button>
          )}
        </div>
      </Card>
      <Solution slug={slug} isFree={isFree} />
    </>
  );
}

function Solution({ slug, isFree }: { slug: string; isFree: boolean }) {
  const [client, learner] = [useQueryClient(), useLearner()];
  const [isAsking, setAsking] = useState(false);
  const solution = useMutation({
    mutationFn: () => readSolution(slug, learner, !isFree),
    onSuccess: () => refreshScores(client),
    onSettled: () => setAsking(false),
  });
  return (
    <Card title="Solution" about={!isFree && "It is yours once you have passed."}>
      <div className="flex flex-col gap-3 px-4 pb-4">
        {solution.data ? (
          <Listing label="The solution">{solution.data.source}</Listing>
        ) : (
          <button
            type="button"
            className="button self-start"
            onClick={() => (isFree ? solution.mutate() : setAsking(true))}
          >
            Show the solution
          </button>
        )}
        {solution.error && <Failure error={solution.error} />}
      </div>
      {isAsking && (
        <Dialog
          title="See the solution now?"
          about="You can still pass, but you leave this exercise's leaderboard for good, and a teacher can see that you asked."
          onClose={() => setAsking(false)}
        >
          <div className="flex justify-end gap-2">
            <button type="button" className="button" onClick={() => setAsking(false)}>
              Keep trying
            </button>
            <button type="button" className="button button-primary" onClick={() => solution.mutate()}>
              Show it
            </button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}
