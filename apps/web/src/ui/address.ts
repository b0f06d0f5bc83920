// The export is static, so what a screen shows is named in its query and not its path.

import { useSearchParams } from "next/navigation";

type Parameters = Record<string, string | number | undefined>;

function withQuery(path: string, parameters: Parameters, base = ""): string {
  const query = new URLSearchParams(base);
  for (const [key, value] of Object.entries(parameters)) {
    if (value === undefined || value === "") query.delete(key);
    else query.set(key, String(value));
  }
  return query.size > 0 ? `${path}?${query}` : path;
}

export const to = {
  dataset: (name: string, more?: Parameters) => withQuery("/dataset/", { name, ...more }),
  runs: (filter: Parameters = {}) => withQuery("/runs/", filter),
  run: (id: string, more?: Parameters) => withQuery("/run/", { id, ...more }),
  incidents: (filter: Parameters = {}) => withQuery("/incidents/", filter),
  incident: (id: number) => withQuery("/incident/", { id }),
  lineage: (node?: string) => withQuery("/lineage/", { node }),
  exercise: (slug: string) => withQuery("/exercise/", { slug }),
  attempt: (scenario: string, attempt: string) => withQuery("/scores/", { scenario, attempt }),
};

export function useParameter(key: string): string | undefined {
  return useSearchParams().get(key) || undefined;
}

/** Any other value counts as none. */
export function useChoice<Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
  const value = useParameter(key);
  return choices.find((choice) => choice === value);
}

/** Changes the view without a request. Use `replaceState` for a change that Back should not undo, such as typing. */
export function setParameters(parameters: Parameters, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", withQuery(location.pathname, parameters, location.search));
}
