import type { QuarantinedRow } from "@rowgate/api";
import { code, grouped } from "@rowgate/core/wording";
import { Dialog } from "../ui/dialog.tsx";
import { Message } from "../ui/text.tsx";

/** A cell as it was received, with its spaces. */
export function Value({ text, offends }: { text: string; offends: boolean }) {
  if (!offends) return text;
  return (
    <mark className="rounded bg-bad-fill/12 px-1 py-0.5 text-bad ring-1 ring-bad-fill/45 ring-inset [white-space-collapse:preserve]">
      {text === "" ? <em className="font-sans">empty</em> : text}
    </mark>
  );
}

export function RowDialog({ row, columns, onClose }: { row: QuarantinedRow; columns: string[]; onClose: () => void }) {
  const { line, reasons, details, record, offending, raw } = row;
  return (
    <Dialog
      title={`Line ${grouped(line)}`}
      about={<Message text={`${reasons.map(code).join(", ")}: ${details}`} />}
      onClose={onClose}
    >
      {raw !== null && <pre className="wrap-anywhere whitespace-pre-wrap rounded-lg bg-wash p-3 text-xs">{raw}</pre>}
      <dl className="font-mono text-xs leading-5">
        {columns.map((column) => (
          <div key={column} className="wrap-anywhere grid grid-cols-[1fr_2fr] gap-3 border-t py-1.5">
            <dt className="text-muted">{column}</dt>
            <dd className="whitespace-pre-wrap">
              <Value text={record[column]} offends={offending.includes(column)} />
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
