"use client";

import type { Lineage } from "@rowgate/api";
import { useQuery } from "@tanstack/react-query";
import { useId, useMemo } from "react";
import { lineageQuery } from "../api/queries.ts";
import { setParameters, useParameter } from "../ui/address.ts";
import { SearchField } from "../ui/controls.tsx";
import { Screen } from "../ui/screen.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Canvas } from "./canvas.tsx";
import { Details } from "./details.tsx";
import { type Choice, isLit, only, reach } from "./graph.ts";

export function LineageScreen() {
  const query = useQuery(lineageQuery);
  const actions = query.data?.nodes.length ? (
    <>
      <Switch parameter="files" label="Files" />
      <Switch parameter="only" label="Only what is lit" />
      <Finder lineage={query.data} />
    </>
  ) : undefined;
  return (
    <Screen title="Lineage" about="Choose a node to light what feeds it and what it affects." actions={actions}>
      <Loaded query={query}>
        {(lineage) =>
          lineage.nodes.length > 0 ? (
            <Explorer whole={lineage} />
          ) : (
            <Empty card title="No lineage yet" commands={["rowgate lineage import target/manifest.json"]}>
              <Message text="It comes from a contract's `upstream` and `downstream`, from OpenLineage events, and from dbt." />
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function Explorer({ whole }: { whole: Lineage }) {
  const [id, showsFiles, isNarrowed] = [useParameter("node"), useParameter("files"), useParameter("only")];
  const lineage = useMemo(() => (showsFiles ? whole : only(whole, ({ kind }) => kind !== "file")), [whole, showsFiles]);
  const choice = useMemo((): Choice | undefined => {
    const node = lineage.nodes.find((node) => node.id === id);
    const { edges } = lineage;
    return (
      node && { node, upstream: reach(edges, node.id, "upstream"), downstream: reach(edges, node.id, "downstream") }
    );
  }, [lineage, id]);
  const shown = useMemo(
    () => (choice && isNarrowed ? only(lineage, (node) => isLit(choice, node.id)) : lineage),
    [lineage, choice, isNarrowed],
  );
  return (
    <div className="flex gap-4 max-lg:flex-col lg:h-[calc(100dvh-7.5rem)]">
      <div className="card grow overflow-hidden bg-[radial-gradient(var(--color-line)_1px,transparent_0)] bg-size-[20px_20px] max-lg:h-[55dvh]">
        <Canvas lineage={shown} choice={choice} />
      </div>
      {choice && <Details key={id} lineage={lineage} choice={choice} />}
    </div>
  );
}

function Switch({ parameter, label }: { parameter: string; label: string }) {
  return (
    <label className="button cursor-pointer font-normal">
      <input
        type="checkbox"
        className="accent-accent outline-none"
        checked={useParameter(parameter) !== undefined}
        onChange={({ target }) => setParameters({ [parameter]: target.checked ? 1 : undefined })}
      />
      {label}
    </label>
  );
}

/** Chooses a node once its whole name is there, or the first that holds the text on Enter. */
function Finder({ lineage }: { lineage: Lineage }) {
  const list = useId();
  const ids = lineage.nodes.filter(({ kind }) => kind !== "file").map(({ id }) => id);
  const choose = (node: string | undefined) => node !== undefined && setParameters({ node });
  return (
    <>
      <SearchField
        label="Find a node"
        list={list}
        onChange={({ target }) => choose(ids.find((id) => id === target.value))}
        onKeyDown={({ key, currentTarget: { value } }) => {
          if (key === "Enter" && !ids.includes(value))
            choose(ids.find((id) => id.toLowerCase().includes(value.toLowerCase())));
        }}
      />
      <datalist id={list}>
        {ids.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
