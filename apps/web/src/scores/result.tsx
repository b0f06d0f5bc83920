import type { Result } from "@rowgate/api/exercises";
import { counted, printScore } from "@rowgate/core/wording";
import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";
import { Listing } from "../exercises/listing.tsx";
import { NOT_YET } from "../exercises/marks.ts";
import { sentenceOf } from "../ui/format.ts";
import { MarkIcon, MarkTile, STATUSES } from "../ui/marks.tsx";
import { Message } from "../ui/text.tsx";
import { Matrix, Recall } from "./matrix.tsx";
import { Mistakes } from "./mistakes.tsx";

export function ResultCard({ result, actions }: { result: Result; actions?: ReactNode }) {
  const { passed, errors, ideas, days, feedback, mistakes, output } = result;
  const mark = passed ? STATUSES.passed : errors.length > 0 ? STATUSES.failed : NOT_YET;
  return (
    <section aria-label="Result" className="card divide-y">
      <header className="flex flex-wrap items-center gap-3 p-4">
        <MarkTile mark={mark} />
        <div className="grow">
          <h2 className="font-semibold text-base">{mark.label}</h2>
          <p className="text-muted">{errors.length === 0 && inShort(result)}</p>
        </div>
        {actions}
      </header>
      {errors.map(({ line, ...problem }) => (
        <p key={`${line} ${problem.message}`} className="flex gap-3 px-4 py-3">
          {line !== undefined && <span className="shrink-0 font-medium text-bad">Line {line}</span>}
          <Message text={sentenceOf(problem)} />
        </p>
      ))}
      <Part title="What to think about" of={ideas}>
        {ideas.map((idea) => (
          <p key={idea} className="flex gap-2.5">
            <Lightbulb className="mt-0.5 text-held" />
            <Message text={idea} />
          </p>
        ))}
      </Part>
      <Part title="The days" of={days}>
        {days.map((day) => (
          <Day key={day.story} {...day} />
        ))}
      </Part>
      {errors.length === 0 && days.length === 0 && (
        <div className="flex flex-wrap items-start gap-x-8 gap-y-4 p-4">
          <Matrix result={result} />
          <Recall kinds={result.kinds} />
        </div>
      )}
      <Part title={result.batches > 1 ? "In the worst batch" : "Feedback"} of={feedback}>
        {feedback.map((sentence) => (
          <Message key={sentence} text={sentence} />
        ))}
      </Part>
      <Part title="Some of those rows" of={mistakes}>
        <Mistakes mistakes={mistakes} />
      </Part>
      <Part title="It printed" of={output}>
        <Listing label="Output">{output}</Listing>
      </Part>
    </section>
  );
}

function inShort({ days, f1, min_f1, precision, recall, batches }: Result): string {
  if (days.length > 0)
    return `${days.filter(({ right }) => right).length} of ${counted(days.length, "day")} went right`;
  const bar = f1 < min_f1 ? `, and ${min_f1} is needed` : "";
  return `F1 ${printScore(f1, min_f1)} on ${counted(batches, "batch", "batches")}${bar} · precision ${printScore(precision)} · recall ${printScore(recall)}`;
}

/** It is left out when what it is `of` is empty. */
function Part({ title, of, children }: { title: string; of: { length: number }; children: ReactNode }) {
  if (of.length === 0) return null;
  return (
    <div className="flex flex-col gap-2 p-4">
      <h3 className="font-medium text-muted text-xs">{title}</h3>
      {children}
    </div>
  );
}

function Day({ story, expected, got, right }: Result["days"][number]) {
  return (
    <div className="flex gap-2.5">
      <MarkIcon
        mark={right ? { ...STATUSES.passed, label: "Right" } : { ...NOT_YET, label: "Wrong" }}
        className="mt-0.5"
      />
      <div>
        <p className="font-medium">{story}</p>
        {!right && <p className="text-muted">Wanted: {expected}</p>}
        <p className="text-muted">
          Got: <Message text={got} />
        </p>
      </div>
    </div>
  );
}
