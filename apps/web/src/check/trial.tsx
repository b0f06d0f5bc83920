import type { Contract } from "@rowgate/core";
import { code, listed } from "@rowgate/core/wording";
import clsx from "clsx";
import type { Remote } from "comlink";
import { LoaderCircle } from "lucide-react";
import { useMemo, useState } from "react";
import { useMayWrite } from "../api/role.ts";
import type { QuarantineSource } from "../report/quarantine.tsx";
import { ReportTabs, type View } from "../report/report-tabs.tsx";
import { Verdict } from "../report/verdict.tsx";
import { duration } from "../ui/format.ts";
import { Empty, Failure, Loading } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { DownloadButton, useAddress } from "./files.tsx";
import { SaveDialog } from "./save.tsx";
import { useChecker } from "./use-checker.ts";
import type { Checker, Job } from "./worker.ts";

type Result = Awaited<ReturnType<Checker["check"]>> & { readRows: QuarantineSource["read"] };

interface Props {
  file: File;
  /** The last that had no problems. */
  contract: Contract | undefined;
  /** Whether the text has moved on from it. */
  isStale: boolean;
  tables: Map<string, File>;
}

/** The file, checked against the contract as that changes. */
export function Trial({ file, contract, isStale, tables }: Props) {
  const [isSaving, setSaving] = useState(false);
  const mayWrite = useMayWrite();
  const task = useMemo(() => {
    if (!contract?.companions.every(([table]) => tables.has(table))) return undefined;
    const companions = [...tables].filter(([table]) => contract.companions.some(([name]) => name === table));
    const job: Job = { file, contract: contract.text, companions };
    return async (checker: Remote<Checker>): Promise<Result> => ({
      ...(await checker.check(job)),
      readRows: (rule, cursor) => checker.rows(rule, cursor),
    });
  }, [file, contract, tables]);
  const { data, error, isBusy } = useChecker(task);
  const [view, setView] = useState<View>({});

  if (!contract) return <Empty card title="Mend the contract to see the split" />;
  if (!task) {
    const missing = contract.companions.filter(([table]) => !tables.has(table)).map(([table]) => code(table));
    return (
      <Empty card title="The contract reads other tables">
        <Message text={`Choose a file for ${listed(missing)}, below the contract.`} />
      </Empty>
    );
  }
  if (error && !isBusy) return <Failure error={error} />;
  if (!data) return <Loading />;
  const { report, clean } = data;
  const ending = report.source.format === "tsv" ? "csv" : report.source.format;
  return (
    <div className="flex min-w-0 flex-col gap-4">
      <div className="flex min-h-8 flex-wrap items-center gap-2">
        <p
          role="status"
          className={clsx("flex grow items-center gap-2", isStale ? "font-medium text-held" : "text-muted")}
        >
          {isBusy && <LoaderCircle className="motion-safe:animate-spin" />}
          {isBusy
            ? "Checking…"
            : isStale
              ? "The contract has problems. This result is from before them."
              : `Checked in ${duration(report.duration_ms)}`}
        </p>
        {report.status !== "blocked" && (
          <DownloadButton blob={clean} name={`${report.dataset}-clean.${ending}`}>
            Clean rows
          </DownloadButton>
        )}
        {mayWrite && (
          <button
            type="button"
            className="button button-primary"
            disabled={isBusy || isStale}
            onClick={() => setSaving(true)}
          >
            Save as a run
          </button>
        )}
      </div>
      <Verdict report={report} trial />
      <Depths result={data} view={view} onView={setView} />
      {isSaving && <SaveDialog file={file} contract={contract} onClose={() => setSaving(false)} />}
    </div>
  );
}

function Depths({
  result: { report, quarantine, readRows },
  ...view
}: {
  result: Result;
  view: View;
  onView: (view: View) => void;
}) {
  const address = useAddress(quarantine);
  const download = (rule: string | undefined) => (rule === undefined ? address : undefined);
  return <ReportTabs report={report} quarantine={{ read: readRows, download, local: true }} {...view} />;
}
