import { javascript } from "@codemirror/lang-javascript";
import type { ExerciseSummary, Lesson, Submission } from "@rowgate/api/exercises";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { ArrowRight, Play } from "lucide-react";
import { useRef, useState } from "react";
import { Editor, languageOf } from "../check/editor.tsx";
import { ResultCard } from "../scores/result.tsx";
import { to } from "../ui/address.ts";
import { Segments } from "../ui/controls.tsx";
import { Link } from "../ui/link.tsx";
import { Card } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";
import { DUCKDB } from "./duckdb.ts";
import { useCaller, useLearner } from "./learner.tsx";
import { KINDS } from "./marks.ts";
import { PipelineEditor } from "./pipeline.tsx";
import { refreshScores, submitSource } from "./queries.ts";
import { useStored } from "./stored.ts";

type Kind = Submission["kind"];

/** A contract is in the editor's own. */
const LANGUAGES: Partial<Record<Kind, ReturnType<typeof languageOf>>> = {
  code: languageOf("Code", javascript({ typescript: true })),
  sql: languageOf("SQL", DUCKDB),
};

/** For answering in another kind than the starter's. */
const BLANKS: Record<Kind, string> = {
  contract:
    "dataset: answer\ncolumns:\n  # A line for each column that has rules, such as\n  # id: { required: true }\n",
  code: "// Returns the positions of the bad records, such as [3, 17].\n// A CSV file's values are all text. Other tables are in `tables`, by name.\nfunction validateBatch(records, tables) {\n  return [];\n}\n",
  sql: "-- One DuckDB query, which returns the `_row` of each bad row.\n-- Each sample file is a table.\nselect _row from batch where false\n",
  pipeline: "",
};

export function Workbench({ lesson, next }: { lesson: Lesson; next?: ExerciseSummary }) {
  const { slug, starter, latest, accepts, steps } = lesson;
  const [client, learner] = [useQueryClient(), useLearner()];
  const [kind, setKind] = useState((latest ?? starter).kind);
  const first = kind === starter.kind ? starter.source : BLANKS[kind];
  // Giving a name halfway through keeps the draft, so only a token's name sets drafts apart.
  const [draft, setDraft] = useStored("draft", slug, kind, useCaller()?.name ?? "");
  const source = draft ?? (latest?.kind === kind ? latest.source : first);
  const outcome = useRef<HTMLDivElement>(null);
  const submit = useMutation({
    mutationFn: () => submitSource(slug, learner, { kind, source }),
    onSuccess: () => refreshScores(client),
    onSettled: () => requestAnimationFrame(() => outcome.current?.scrollIntoView({ block: "nearest" })),
  });

  const actions = (
    <>
      {accepts.length > 1 && (
        <Segments
          label="Answer with"
          options={accepts.map((each) => [each, KINDS[each].label])}
          value={kind}
          onChange={(chosen) => setKind(accepts.find((each) => each === chosen) ?? kind)}
        />
      )}
      <button type="button" className="button" disabled={source === first} onClick={() => setDraft(first)}>
        Start over
      </button>
      <button
        type="button"
        className="button button-primary"
        disabled={submit.isPending}
        onClick={() => submit.mutate()}
      >
        <Play /> {submit.isPending ? "Grading…" : "Submit"}
      </button>
    </>
  );
  const onward = next && submit.data?.passed && (
    <Link href={to.exercise(next.slug)} className="button">
      Next: {next.title} <ArrowRight />
    </Link>
  );
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <Card title="Your answer" actions={actions} className="overflow-hidden">
        <div className="border-t">
          {kind === "pipeline" ? (
            <PipelineEditor steps={steps} source={source} onChange={setDraft} />
          ) : (
            <Editor key={kind} text={source} onChange={setDraft} language={LANGUAGES[kind]} />
          )}
        </div>
      </Card>
      <div ref={outcome} aria-live="polite">
        {submit.error && <Failure error={submit.error} />}
        {submit.data && <ResultCard result={submit.data} actions={onward} />}
      </div>
    </div>
  );
}
