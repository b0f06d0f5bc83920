import { useSyncExternalStore } from "react";

/** Where a browser stores nothing, values last as long as the page. */
const unsaved = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function read(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

function write(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
  for (const listener of listeners) listener();
}

/** Text that outlasts a reload, such as a draft. */
export function useStored(...parts: string[]): [string | undefined, (value: string) => void] {
  const key = ["rowgate", ...parts].join(":");
  const value = useSyncExternalStore(
    subscribe,
    () => read(key),
    () => undefined,
  );
  return [value, (value) => write(key, value)];
}
