"use client";

import type { InfiniteData, UseInfiniteQueryResult, UseQueryResult } from "@tanstack/react-query";
import clsx from "clsx";
import { Check, CircleAlert, Copy } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Refusal } from "../api/client.ts";
import { sentenceOf } from "./format.ts";
import { Screen } from "./screen.tsx";
import { Message } from "./text.tsx";

export function Loading() {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-3 p-4 motion-safe:animate-pulse">
      <div className="h-4 w-1/3 rounded bg-line" />
      <div className="h-4 w-5/6 rounded bg-line/60" />
      <div className="h-4 w-2/3 rounded bg-line/60" />
    </div>
  );
}

export function Failure({ error, retry }: { error: Error; retry?: () => void }) {
  const sentences = error instanceof Refusal ? error.problems.map(sentenceOf) : [error.message];
  return (
    <div role="alert" className="flex items-start gap-2.5 rounded-xl bg-bad-fill/10 p-3.5">
      <CircleAlert className="mt-0.5 text-bad" />
      <div className="min-w-0 grow">
        {sentences.map((text) => (
          <p key={text}>
            <Message text={text} />
          </p>
        ))}
      </div>
      {retry && (
        <button type="button" className="button -my-1.5" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

interface EmptyProps {
  title: string;
  /** What fills it. */
  commands?: string[];
  card?: boolean;
  children?: ReactNode;
}

export function Empty({ title, commands = [], card, children }: EmptyProps) {
  return (
    <div
      className={clsx(
        "flex flex-col items-center justify-center gap-1 px-4 text-center",
        card ? "card py-16" : "grow py-8",
      )}
    >
      <p className="font-medium">{title}</p>
      {children && <p className="max-w-md text-muted">{children}</p>}
      {commands.map((command) => (
        <Command key={command} command={command} />
      ))}
    </div>
  );
}

function Command({ command }: { command: string }) {
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="mt-2 flex w-full max-w-md items-center gap-2 rounded-lg bg-wash py-1.5 pr-1.5 pl-3 text-left">
      <code className="wrap-anywhere grow text-xs before:text-muted before:content-['$_']">{command}</code>
      <button
        type="button"
        aria-label={isCopied ? "Copied" : "Copy the command"}
        className="rounded-md p-1.5 text-muted hover:bg-line"
        onClick={() => navigator.clipboard?.writeText(command).then(() => setCopied(true))}
        onBlur={() => setCopied(false)}
      >
        {isCopied ? <Check /> : <Copy />}
      </button>
    </div>
  );
}

interface LoadedProps<Data> {
  query: Pick<UseQueryResult<Data>, "data" | "error"> & { refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** A query's data, or else its loading or error state. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>) {
  if (error) return <Failure error={error} retry={() => refetch()} />;
  return data === undefined ? <Loading /> : children(data);
}

/** For a screen about one thing, which its address names. Until that is loaded, its kind is the title. */
export function Subject<Data>({ kind, name, query, children }: LoadedProps<Data> & { kind: string; name?: string }) {
  if (query.data !== undefined && !query.error) return children(query.data);
  const unnamed = new Error(`The address names no ${kind.toLowerCase()}.`);
  return <Screen title={kind}>{name ? <Loaded query={query}>{children}</Loaded> : <Failure error={unnamed} />}</Screen>;
}

interface PagesProps<Item> {
  query: UseInfiniteQueryResult<InfiniteData<{ items: Item[] }>>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

/** The items of the pages so far, and a button for the next. */
export function Pages<Item>({ query, empty, children }: PagesProps<Item>) {
  return (
    <Loaded query={query}>
      {({ pages }) =>
        pages[0].items.length === 0 ? (
          empty
        ) : (
          <>
            {children(pages.flatMap(({ items }) => items))}
            {query.hasNextPage && <More onClick={() => query.fetchNextPage()} />}
          </>
        )
      }
    </Loaded>
  );
}

/** The first few of a list that is all here, and a button for more. */
export function Few<Item>({
  of,
  step,
  children,
}: {
  of: Item[];
  step: number;
  children: (items: Item[]) => ReactNode;
}) {
  const [count, setCount] = useState(step);
  const shown = useMemo(() => of.slice(0, count), [of, count]);
  return (
    <>
      {children(shown)}
      {count < of.length && <More left={of.length - count} onClick={() => setCount(count * 4)} />}
    </>
  );
}

function More({ left, onClick }: { left?: number; onClick: () => void }) {
  return (
    <button
      type="button"
      className="w-full rounded-b-xl border-t py-2.5 font-medium text-muted hover:bg-page"
      onClick={onClick}
    >
      Show more{left !== undefined && ` (${left} left)`}
    </button>
  );
}
