import { distance } from "fastest-levenshtein";
import { code, listed } from "./wording.ts";

/** The form in which names compare when letter case, spaces, `_` and `-` do not matter. */
export function looseName(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/** The candidate that `name` is most likely a misspelling of, if any is close. */
export function nearest(name: string, candidates: Iterable<string>, tolerance = 0.4): string | undefined {
  const wanted = looseName(name);
  let best: string | undefined;
  let least = tolerance;
  for (const candidate of candidates) {
    const other = looseName(candidate);
    const [shorter, longer] = wanted.length < other.length ? [wanted, other] : [other, wanted];
    const edits = distance(wanted, other) / longer.length;
    // An abbreviation is far by edits, yet often what was meant: `maximun` for `max`.
    const abbreviates = shorter.length >= 3 && longer.startsWith(shorter.slice(0, 7));
    const gap = abbreviates ? edits * 0.4 : edits;
    if (gap <= least && (best === undefined || gap < least)) [best, least] = [candidate, gap];
  }
  return best;
}

/** A hint that names the nearest candidate, or else lists them. */
export function suggest(name: string, candidates: readonly string[]): string | undefined {
  const near = nearest(name, candidates);
  if (near !== undefined) return `Did you mean ${code(near)}?`;
  return candidates.length > 0 ? `Use ${listed(candidates.map(code), "or", 25)}.` : undefined;
}
