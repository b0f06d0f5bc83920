import type { Part } from "../part.ts";

/** The name of the custom property, and of the quality engine, that hold what ODCS itself cannot say. */
export const OWN = "rowgate";

/** The keys of a Rowgate contract or column that an export left on an object or a property. */
export function ownKeysOf(element: Part): Record<string, unknown> {
  const own = element.list("customProperties").find((part) => part.get("property")?.text() === OWN);
  return own ? keysOf(own.need("value")) : {};
}

export function keysOf(mapping: Part): Record<string, unknown> {
  return Object.fromEntries(mapping.entries().map(({ key, value }) => [key, value]));
}
