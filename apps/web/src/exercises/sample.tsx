import type { Lesson } from "@rowgate/api/exercises";
import Papa from "papaparse";
import { useMemo } from "react";
import { DownloadButton } from "../check/files.tsx";
import { Scroller } from "../ui/controls.tsx";
import { Card } from "../ui/screen.tsx";
import { Listing } from "./listing.tsx";

const SHOWN = 100;

export function Sample({ files }: { files: Lesson["sample"] }) {
  return files.map((file) => <File key={file.name} {...file} />);
}

function File({ name, content }: Lesson["sample"][number]) {
  const blob = useMemo(() => new Blob([content]), [content]);
  const download = (
    <DownloadButton blob={blob} name={name}>
      Download
    </DownloadButton>
  );
  return (
    <Card title={name} about={`Up to its first ${SHOWN} rows`} actions={download}>
      {name.endsWith(".csv") ? (
        <Table name={name} content={content} />
      ) : (
        <div className="px-4 pb-4">
          <Listing label={`Rows of ${name}`}>{content.split("\n", SHOWN).join("\n")}</Listing>
        </div>
      )}
    </Card>
  );
}

function Table({ name, content }: Lesson["sample"][number]) {
  const [header, ...records] = Papa.parse<string[]>(content, {
    delimiter: ",",
    preview: SHOWN + 1,
    skipEmptyLines: true,
  }).data;
  return (
    <Scroller label={`Rows of ${name}`} className="max-h-[60dvh] rounded-b-xl border-t">
      <table className="rows whitespace-pre font-mono text-xs [&_td]:py-1.5">
        <thead className="sticky top-0 bg-wash">
          <tr>
            <th>row</th>
            {header.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {[...records.entries()].map(([row, cells]) => (
            <tr key={row}>
              <td className="text-muted">{row}</td>
              {header.map((column, index) => (
                <td key={column}>{cells[index]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
