import type { Scenario } from "@rowgate/api/exercises";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Download, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { FileButton } from "../check/files.tsx";
import { useLearner } from "../exercises/learner.tsx";
import { attemptQuery, batchAddress, openAttempt, refreshScores, submitFlagged } from "../exercises/queries.ts";
import { setParameters, useParameter } from "../ui/address.ts";
import { Card } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { ResultCard } from "./result.tsx";

/** The attempt is in the address, so it is still there after a reload, or a long run of the validator. */
export function Submit({ scenario: { slug, name, tables } }: { scenario: Scenario }) {
  const [client, learner] = [useQueryClient(), useLearner()];
  const { data: attempt, error } = useQuery(attemptQuery(useParameter("attempt")));
  const upload = useMutation({
    mutationFn: async ({ id, file }: { id: string; file: File }) => submitFlagged(id, await file.text()),
    onSuccess: () => refreshScores(client),
  });
  const open = useMutation({
    mutationFn: () => openAttempt(slug, learner),
    onSuccess({ id }) {
      upload.reset();
      setParameters({ scenario: name, attempt: id });
      return refreshScores(client);
    },
  });
  const id = attempt?.f1 === null ? attempt.id : undefined;
  const failure = error ?? open.error ?? upload.error;
  const command = `rowgate grade --server ${location.origin} --scenario ${name} --run 'YOUR-TOOL {batch} {flagged}'`;
  return (
    <>
      <Card title="Submit a validator">
        <ol className="divide-y border-t">
          <Step number={1} text="Open an attempt. It counts as 0 until it is scored, and it is scored once.">
            <button
              type="button"
              className={id ? "button" : "button button-primary"}
              disabled={open.isPending || (id !== undefined && !upload.error)}
              onClick={() => open.mutate()}
            >
              New attempt
            </button>
          </Step>
          <Step number={2} text="Download its batch, and run your checks on it.">
            {id &&
              [undefined, ...tables].map((table) => (
                <a key={table ?? ""} href={batchAddress(id, table)} download className="button">
                  <Download /> {table ? `${table}.csv` : "Batch"}
                </a>
              ))}
          </Step>
          <Step
            number={3}
            text="Upload a CSV file with a `row` column: each bad row, counted from 0. A `quarantine.csv` will do."
          >
            {id && (
              <FileButton className="button-primary" onFile={(file) => upload.mutate({ id, file })}>
                <Upload /> Flagged rows
              </FileButton>
            )}
          </Step>
        </ol>
        <p className="border-t px-4 py-3 text-muted text-xs">
          <Message text={`Or all in one: \`${command}\``} />
        </p>
      </Card>
      <div aria-live="polite" className="flex flex-col gap-4 empty:hidden">
        {failure && <Failure error={failure} />}
        {attempt?.result && <ResultCard result={attempt.result} />}
      </div>
    </>
  );
}

function Step({ number, text, children }: { number: number; text: string; children: ReactNode }) {
  return (
    <li className="flex min-h-13 flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2.5">
      <span className="grid size-6 shrink-0 place-items-center rounded-full bg-wash font-semibold text-xs">
        {number}
      </span>
      <p className="min-w-48 flex-1">
        <Message text={text} />
      </p>
      {children}
    </li>
  );
}
