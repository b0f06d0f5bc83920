"use client";

import type { Role } from "@rowgate/api";
import { useQuery } from "@tanstack/react-query";
import { BookOpen, Unplug } from "lucide-react";
import { useOffline } from "next/offline";
import { Activity, type ReactNode, Suspense, useSyncExternalStore } from "react";
import { sessionQuery } from "../api/queries.ts";
import { isSignedOut, useReachable } from "../api/query-client.ts";
import { Link } from "../ui/link.tsx";
import { Loading } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Logo } from "./logo.tsx";
import { Navigation } from "./navigation.tsx";
import { SignIn, SignOut } from "./sign-in.tsx";
import { ThemeMenu } from "./theme-menu.tsx";

const neverChanges = () => () => {};

export function Shell({ children }: { children: ReactNode }) {
  // Asking again would clear the error for a moment, and with it a token that is being typed.
  const whileSignedIn = ({ state }: { state: { error: Error | null } }) => !isSignedOut(state.error);
  const { data: caller, error } = useQuery({ ...sessionQuery, enabled: whileSignedIn });
  // A screen depends on the address, the server and the browser's storage, so the exported HTML is the frame alone.
  const isExported = useSyncExternalStore(
    neverChanges,
    () => false,
    () => true,
  );
  if (isExported)
    return (
      <Frame>
        <Loading />
      </Frame>
    );
  return (
    <>
      {isSignedOut(error) && <SignIn refusal={error} />}
      {/* The screen is hidden and not ended, so that a contract or a note that was being written is kept. */}
      <Activity mode={isSignedOut(error) ? "hidden" : "visible"}>
        <Frame caller={caller}>{children}</Frame>
      </Activity>
    </>
  );
}

function Frame({ caller, children }: { caller?: { role: Role; name: string | null }; children: ReactNode }) {
  return (
    <div className="flex min-h-dvh max-md:flex-col">
      <a href="#main" className="button fixed top-2 left-2 z-50 not-focus:-translate-y-20">
        Skip to the content
      </a>
      <header className="flex shrink-0 justify-between bg-card max-md:items-center max-md:border-b max-md:px-2 max-md:py-2 md:sticky md:top-0 md:h-dvh md:w-52 md:flex-col md:gap-5 md:border-r md:p-3 md:pt-6">
        <Link href="/" className="px-2">
          <Logo />
        </Link>
        <Navigation role={caller?.role} />
        <div className="flex text-muted *:flex *:h-8 *:items-center *:gap-2.5 *:rounded-lg *:px-2.5 *:hover:text-ink md:flex-col">
          <a href="/api/docs">
            <BookOpen />
            <span className="max-md:sr-only">API reference</span>
          </a>
          <ThemeMenu />
          {caller?.name && <SignOut name={caller.name} role={caller.role} />}
        </div>
      </header>
      <main id="main" className="flex min-w-0 grow flex-col max-md:pb-14">
        <Outage />
        <Suspense fallback={<Loading />}>{children}</Suspense>
      </main>
    </div>
  );
}

function Outage() {
  const [apiAnswers, linkWaits] = [useReachable(), useOffline()];
  if (apiAnswers && !linkWaits) return null;
  return (
    <div
      role="alert"
      className="sticky top-0 z-40 flex justify-center gap-2.5 border-bad-fill border-b bg-card px-4 py-2.5"
    >
      <Unplug className="mt-0.5 text-bad" />
      <p>
        <strong className="font-semibold text-bad">The server cannot be reached.</strong>{" "}
        <Message text="What you see may be out of date. This page goes on by itself once `rowgate serve` is back." />
      </p>
    </div>
  );
}
