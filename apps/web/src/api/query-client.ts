// How the dashboard meets an outage or a lost sign-in, whichever request finds it.

import { MutationCache, onlineManager, QueryCache, QueryClient } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { api, Refusal, Unreachable } from "./client.ts";
import { sessionQuery } from "./queries.ts";

const REFRESH_MS = 30_000;
const PROBE_MS = 1500;

export function createQueryClient(): QueryClient {
  // "Online" means that the server answers. One on this machine does so with no network at all.
  onlineManager.setEventListener(() => undefined);

  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError: (error, { queryKey }) => queryKey[0] !== "session" && notice(error) }),
    mutationCache: new MutationCache({ onError: notice }),
    defaultOptions: {
      // A query that is retried while offline waits, and goes on by itself once the server is back.
      queries: { staleTime: 5000, refetchInterval: REFRESH_MS, retryDelay: 250, retry: (_, error) => isOutage(error) },
      mutations: { networkMode: "always" },
    },
  });

  function notice(error: Error): void {
    if (isOutage(error)) return;
    if (isSignedOut(error)) client.invalidateQueries(sessionQuery, { cancelRefetch: false });
  }
  return client;
}

export function isSignedOut(error: Error | null): error is Refusal {
  return error instanceof Refusal && error.status === 401;
}

/** The first sign of one starts the wait for its end. */
function isOutage(error: Error): boolean {
  if (!(error instanceof Unreachable)) return false;
  if (onlineManager.isOnline()) {
    onlineManager.setOnline(false);
    setTimeout(probe, PROBE_MS);
  }
  return true;
}

function probe(): void {
  api.health.$get().then(
    () => onlineManager.setOnline(true),
    () => setTimeout(probe, PROBE_MS),
  );
}

export function useReachable(): boolean {
  return useSyncExternalStore(
    onlineManager.subscribe,
    () => onlineManager.isOnline(),
    () => true,
  );
}
