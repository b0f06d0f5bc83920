"use client";

import type { Remote } from "comlink";
import { useEffect, useMemo, useState } from "react";
import { size } from "../ui/format.ts";
import { Screen } from "../ui/screen.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { ContractCard } from "./contract-card.tsx";
import { readDraft } from "./draft.ts";
import { DropZone, FileButton, useDrop } from "./files.tsx";
import { Trial } from "./trial.tsx";
import { useChecker } from "./use-checker.ts";
import type { Checker } from "./worker.ts";

const TYPING_PAUSE_MS = 250;
const SKELETON = "dataset: batch\n# encoding: windows-1252\ncolumns:\n  id: { required: true }\n";

export function CheckScreen() {
  const [file, setFile] = useState<File>();
  // A contract that was edited outlives its file, so that a mended file can be tried against it.
  const [edited, setEdited] = useState<string>();
  const isOver = useDrop(setFile);
  const needsProposal = edited === undefined;
  const proposal = useChecker(
    useMemo(
      () => (file && needsProposal ? (checker: Remote<Checker>) => checker.propose(file) : undefined),
      [file, needsProposal],
    ),
  );
  const text = edited ?? (proposal.isBusy ? undefined : proposal.data);
  const actions = file && (
    <>
      {edited !== undefined && (
        <button
          type="button"
          className="button"
          onClick={() => confirm("Discard your changes to the contract?") && setEdited(undefined)}
        >
          Propose afresh
        </button>
      )}
      <FileButton onFile={setFile}>Choose another file</FileButton>
    </>
  );
  const promise = "It is checked in this browser, and goes nowhere unless you save it as a run.";
  return (
    <Screen
      title="Check a file"
      about={file ? `${file.name}, ${size(file.size)}. ${promise}` : promise}
      actions={actions}
    >
      {!file ? (
        <DropZone onFile={setFile} isOver={isOver} />
      ) : text !== undefined ? (
        <Workbench file={file} text={text} onChange={setEdited} />
      ) : proposal.error && !proposal.isBusy ? (
        <>
          <Failure error={proposal.error} />
          <button type="button" className="button self-start" onClick={() => setEdited(SKELETON)}>
            Write a contract by hand
          </button>
        </>
      ) : (
        <Loading />
      )}
    </Screen>
  );
}

function Workbench({ file, text, onChange }: { file: File; text: string; onChange: (text: string) => void }) {
  const [{ contract, problems }, setDraft] = useState(() => readDraft(text));
  const [tables, setTables] = useState(new Map<string, File>());
  useEffect(() => {
    const timer = setTimeout(() => {
      const { contract, problems } = readDraft(text);
      setDraft((last) => ({
        problems,
        contract: !contract || last.contract?.text === text ? last.contract : contract,
      }));
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,5fr)_minmax(0,7fr)]">
      <ContractCard
        text={text}
        onChange={onChange}
        problems={problems}
        tables={contract?.companions.map(([table]) => [table, tables.get(table)]) ?? []}
        onTable={(table, file) => setTables(new Map(tables).set(table, file))}
      />
      <Trial file={file} contract={contract} isStale={problems.length > 0} tables={tables} />
    </div>
  );
}
