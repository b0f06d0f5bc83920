import type { Quarantine as QuarantinePage } from "@rowgate/api";
import type { Report } from "@rowgate/core";
import { failuresOf } from "@rowgate/core/report-words";
import { counted, grouped } from "@rowgate/core/wording";
import { useInfiniteQuery } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { useMemo } from "react";
import { paged } from "../api/queries.ts";
import { Picker } from "../ui/controls.tsx";
import { Card } from "../ui/screen.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { setsRowsAside } from "./checks.tsx";
import { RowGrid } from "./row-grid.tsx";

export interface QuarantineSource {
  read(rule: string | undefined, cursor: string | undefined): Promise<Omit<QuarantinePage, "total">>;
  /** The address of a file of those rows, if there is one. */
  download(rule: string | undefined): string | undefined;
  /** It needs no server. */
  local?: true;
}

interface Props {
  report: Report;
  source: QuarantineSource;
  rule: string | undefined;
  onRule: (rule: string | undefined) => void;
}

export function Quarantine(props: Props) {
  return props.report.rows.quarantined === 0 ? <Empty card title="No row was quarantined" /> : <Rows {...props} />;
}

function Rows({ report, source, rule: wanted, onRule }: Props) {
  const rules = failuresOf(report.checks).filter(setsRowsAside);
  const chosen = rules.find(({ id }) => id === wanted);
  const rule = chosen?.id;
  const query = useInfiniteQuery({
    ...paged(["quarantine", report.id, rule], (cursor) => source.read(rule, cursor)),
    // A quarantine never changes.
    staleTime: "static",
    refetchInterval: false,
    structuralSharing: false,
    networkMode: source.local ? "always" : "online",
  });
  const rows = useMemo(() => query.data?.pages.flatMap(({ items }) => items) ?? [], [query.data]);
  const total = chosen?.failed_rows ?? report.rows.quarantined;
  const file = source.download(rule);
  const actions = (
    <>
      <Picker
        label="Rule"
        none="All rules"
        options={rules.map(({ id, failed_rows }) => [id, `${id} (${grouped(failed_rows)})`])}
        value={rule}
        onChange={onRule}
      />
      {file && !query.error && (
        <a href={file} download={`${report.dataset}-quarantine.csv`} className="button">
          <Download /> Download
        </a>
      )}
    </>
  );
  return (
    <Card
      title={counted(total, "row")}
      about="As they were received. Choose a line for all of its reasons."
      actions={actions}
    >
      <Loaded query={query}>
        {({ pages }) => (
          <RowGrid
            key={rule}
            columns={pages[0].columns}
            rows={rows}
            total={total}
            focus={rule && rows.at(0)?.offending.at(-1)}
            onNearEnd={query.hasNextPage && !query.isFetching ? query.fetchNextPage : undefined}
          />
        )}
      </Loaded>
    </Card>
  );
}
