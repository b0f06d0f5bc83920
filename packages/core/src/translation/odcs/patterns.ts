// As in JSON Schema, a pattern of ODCS may match anywhere in a value. Rowgate's must match all of it.

const ANYTHING = String.raw`[\s\S]*`;

export function toSearch(whole: string): string {
  return hasAlternatives(whole) ? `^(?:${whole})$` : `^${whole.replace(/^\^/, "")}${endsInAnchor(whole) ? "" : "$"}`;
}

export function toWhole(search: string): string {
  if (hasAlternatives(search)) return `${ANYTHING}(?:${search})${ANYTHING}`;
  const started = search.startsWith("^") ? search.slice(1) : ANYTHING + search;
  return endsInAnchor(started) ? started.slice(0, -1) : started + ANYTHING;
}

function endsInAnchor(pattern: string): boolean {
  return pattern.replace(/\\./gs, "_").endsWith("$");
}

/** Outside any group. */
function hasAlternatives(pattern: string): boolean {
  let depth = 0;
  for (const sign of pattern.replace(/\\./gs, "_").replace(/\[\^?.[^\]]*\]/gs, "_")) {
    if (sign === "|" && depth === 0) return true;
    depth += Number(sign === "(") - Number(sign === ")");
  }
  return false;
}
