import type { Coverage } from "@rowgate/api";
import { counted, wholePercent } from "@rowgate/core/wording";
import { useMutation, useQuery } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { api, segment } from "../api/client.ts";
import { coverageQuery } from "../api/queries.ts";
import { useMayWrite } from "../api/role.ts";
import { FileButton } from "../check/files.tsx";
import { Card } from "../ui/screen.tsx";
import { Empty, Failure, Few, Loaded, Loading } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";

export function CoverageTab({ dataset }: { dataset: string }) {
  const latest = useQuery({ ...coverageQuery(dataset), refetchInterval: false });
  const sent = useMutation({
    mutationFn(file: File) {
      const request = { param: { name: segment(dataset) }, query: { filename: file.name } };
      const body = { init: { body: file }, headers: { "content-type": "application/octet-stream" } };
      return parseResponse(api.datasets[":name"].coverage.$post(request, body));
    },
  });
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-2 text-muted">
        <p>Defects are put into clean rows, to see which of them the contract stops.</p>
        {useMayWrite() && <FileButton onFile={sent.mutate}>Send a file to measure on</FileButton>}
      </div>
      {sent.isPending && <Loading />}
      {sent.error && <Failure error={sent.error} />}
      {sent.data && <Result coverage={sent.data} source={sent.variables.name} />}
      {sent.isIdle && (
        <Loaded query={latest}>
          {(coverage) =>
            coverage ? (
              <Result coverage={coverage} source="the latest upload" />
            ) : (
              <Empty
                card
                title="The server has no clean rows"
                commands={["rowgate coverage batch.csv -c contract.yaml"]}
              >
                Only uploads keep theirs. Send a file, which is not kept, or measure where the data is.
              </Empty>
            )
          }
        </Loaded>
      )}
    </>
  );
}

function Result({ coverage: { score, rows, gaps, covered }, source }: { coverage: Coverage; source: string }) {
  const percent = wholePercent(score);
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[18rem_minmax(0,1fr)]">
      <Card title="Coverage" about={`On ${counted(rows, "clean row")} of ${source}`}>
        <div className="flex flex-col gap-2 px-4 pb-4">
          <p className="font-semibold text-3xl tabular-nums">{percent}</p>
          <div aria-hidden className="h-2 overflow-hidden rounded-full bg-wash">
            <div className="h-full bg-good-fill" style={{ width: percent }} />
          </div>
          <p className="text-muted">
            It stops {covered.length} of {counted(covered.length + gaps.length, "kind")} of defect.
          </p>
        </div>
      </Card>
      <Card title="Gaps" about="What got through, and the rule that would stop it">
        {gaps.length === 0 && <Empty title="Nothing got through" />}
        <Few of={gaps} step={20}>
          {(shown) => (
            <ul>
              {shown.map(({ column, kind, description, suggestion, under }) => (
                <li key={`${column} ${kind}`} className="flex flex-col gap-1.5 border-t px-4 py-2.5">
                  <p className="wrap-anywhere">
                    <span className="mr-2 font-medium">{column}</span> <Message text={description} />
                  </p>
                  <code className="wrap-anywhere rounded-lg bg-wash px-3 py-1.5 text-xs">
                    <span className="select-none text-muted">{under}: </span>
                    {suggestion}
                  </code>
                </li>
              ))}
            </ul>
          )}
        </Few>
      </Card>
    </div>
  );
}
