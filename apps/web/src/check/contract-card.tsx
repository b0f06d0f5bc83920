import type { Problem } from "@rowgate/core";
import { code } from "@rowgate/core/wording";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { contractQuery } from "../api/queries.ts";
import { DatasetPicker } from "../dataset/dataset-picker.tsx";
import { sentenceOf } from "../ui/format.ts";
import { Card } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Editor } from "./editor.tsx";
import { DownloadButton, FileButton } from "./files.tsx";

interface Props {
  text: string;
  onChange: (text: string) => void;
  problems: readonly Problem[];
  /** The tables of its `with:`, each with its file once that is chosen. */
  tables: [table: string, file: File | undefined][];
  onTable: (table: string, file: File) => void;
}

export function ContractCard({ text, onChange, problems, tables, onTable }: Props) {
  const client = useQueryClient();
  const load = useMutation({
    mutationFn: (dataset: string) => client.fetchQuery(contractQuery(dataset)),
    onSuccess: ({ text }) => onChange(text),
  });
  const blob = useMemo(() => new Blob([text]), [text]);
  const actions = (
    <>
      <DatasetPicker
        label="Load from a dataset"
        none="Load from a dataset"
        value={undefined}
        onChange={(name) => name && load.mutate(name)}
      />
      <DownloadButton blob={blob} name="contract.yaml">
        YAML
      </DownloadButton>
    </>
  );
  return (
    <Card title="Contract" actions={actions} className="overflow-hidden lg:sticky lg:top-6">
      {load.error && <Failure error={load.error} />}
      <div className="border-t">
        <Editor text={text} onChange={onChange} />
      </div>
      <div role="status" aria-label="Problems" className="border-t bg-bad-fill/8 px-4 py-1.5 empty:hidden">
        {problems.slice(0, 5).map(({ message, hint, place }) => (
          <p key={`${place?.line}:${place?.column} ${message}`} className="flex gap-3 py-1">
            {place?.line && <span className="shrink-0 font-medium text-bad">Line {place.line}</span>}
            <Message text={sentenceOf({ message, hint })} />
          </p>
        ))}
      </div>
      {tables.map(([table, file]) => (
        <div key={table} className="flex items-center justify-between gap-3 border-t px-4 py-2">
          <Message text={file ? `${code(table)} is read from ${file.name}` : `The table ${code(table)} needs a file`} />
          <FileButton onFile={(file) => onTable(table, file)}>
            Choose<span className="sr-only"> the file of {table}</span>
          </FileButton>
        </div>
      ))}
    </Card>
  );
}
