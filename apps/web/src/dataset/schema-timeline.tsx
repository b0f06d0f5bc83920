import type { SchemaChanges } from "@rowgate/api";
import { code } from "@rowgate/core/wording";
import { useInfiniteQuery } from "@tanstack/react-query";
import { schemaChangesQuery } from "../api/queries.ts";
import { to } from "../ui/address.ts";
import { moment } from "../ui/format.ts";
import { Link } from "../ui/link.tsx";
import { TONES } from "../ui/marks.tsx";
import { Card } from "../ui/screen.tsx";
import { Empty, Pages } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

type Change = SchemaChanges["changes"][number];

const KINDS = { added: TONES.good, removed: TONES.bad, renamed: TONES.note, retyped: TONES.held };

function describe(change: Change): string {
  if (change.kind === "renamed") return `${code(change.from)} to ${code(change.column)}`;
  if (change.kind === "retyped") return `${code(change.column)} from ${change.from} to ${change.to}`;
  return code(change.column);
}

export function SchemaTimeline({ dataset }: { dataset: string }) {
  const query = useInfiniteQuery(schemaChangesQuery(dataset));
  const empty = (
    <Empty title="The columns have not changed">
      One that appears, disappears, is renamed or changes type is listed here.
    </Empty>
  );
  return (
    <Card title="Schema changes" about="Newest first">
      <Pages query={query} empty={empty}>
        {(batches) => (
          <ol className="px-4 pt-1">
            {batches.map(({ run, at, changes }) => (
              <li key={run} className="relative ml-1 border-l pb-5 pl-5 last:border-transparent">
                <span className="absolute top-0 -left-1.25 size-2.5 rounded-full border-2 border-accent bg-card" />
                <Link href={to.run(run)} className="link relative -top-1.25 font-medium">
                  {moment(at)}
                </Link>
                <ul className="flex flex-col gap-1">
                  {changes.map((change) => (
                    <li key={`${change.kind} ${change.column}`} className="flex items-baseline gap-2">
                      <span className={`w-16 shrink-0 font-medium text-xs capitalize ${KINDS[change.kind].text}`}>
                        {change.kind}
                      </span>
                      <Message text={describe(change)} />
                    </li>
                  ))}
                </ul>
              </li>
            ))}
          </ol>
        )}
      </Pages>
    </Card>
  );
}
