import type { ContractVersion } from "@rowgate/api";
import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { diffLines } from "diff";
import { useMemo } from "react";
import { contractVersionsQuery } from "../api/queries.ts";
import { setParameters, useParameter } from "../ui/address.ts";
import { Scroller } from "../ui/controls.tsx";
import { moment } from "../ui/format.ts";
import { Card } from "../ui/screen.tsx";
import { Empty, Few, Loaded } from "../ui/states.tsx";

export function Contracts({ dataset }: { dataset: string }) {
  const query = useQuery(contractVersionsQuery(dataset));
  const wanted = Number(useParameter("version"));
  return (
    <Loaded query={query}>
      {(versions) => {
        if (versions.length === 0)
          return (
            <Empty
              card
              title="No contract has been saved"
              commands={["rowgate check batch.csv --contract contract.yaml"]}
            />
          );
        const shown = Math.max(
          0,
          versions.findIndex(({ version }) => version === wanted),
        );
        return (
          <div className="grid items-start gap-4 lg:grid-cols-[15rem_minmax(0,1fr)]">
            <Card title="Versions" className="overflow-hidden">
              <Few of={versions} step={10}>
                {(listed) =>
                  listed.map(({ version, saved_at }, index) => (
                    <button
                      key={version}
                      type="button"
                      aria-pressed={index === shown}
                      className="border-t px-4 py-2.5 text-left -outline-offset-2 hover:bg-page aria-pressed:bg-wash"
                      onClick={() => setParameters({ version })}
                    >
                      <span className="block font-medium">Version {version}</span>
                      <span className="text-muted text-xs">{moment(saved_at)}</span>
                    </button>
                  ))
                }
              </Few>
            </Card>
            <Differences now={versions[shown]} before={versions.at(shown + 1)} />
          </div>
        );
      }}
    </Loaded>
  );
}

function Differences({ now, before }: { now: ContractVersion; before?: ContractVersion }) {
  const parts = useMemo(
    () => diffLines((before ?? now).text, now.text, { stripTrailingCr: true, ignoreNewlineAtEof: true }),
    [now, before],
  );
  return (
    <Card
      title={`Version ${now.version}`}
      about={before ? `With its changes from version ${before.version}` : "The first"}
    >
      <Scroller label="The contract's text" className="border-t py-3">
        <pre className="w-max min-w-full text-xs leading-5">
          {parts.map(({ value, count, added, removed }, index) => {
            const Part = added ? "ins" : removed ? "del" : "span";
            const tint = clsx(added && "bg-good-fill/15", removed && "bg-bad-fill/15");
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
              <Part key={index} className={clsx("flex pr-4 no-underline", tint)}>
                <span aria-hidden className="w-8 shrink-0 select-none text-center text-muted">
                  {(added ? "+\n" : removed ? "−\n" : "").repeat(count)}
                </span>
                {value}
              </Part>
            );
          })}
        </pre>
      </Scroller>
    </Card>
  );
}
