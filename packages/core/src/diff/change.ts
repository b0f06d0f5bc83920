export interface Change {
  /** A column, a rule's id, or a top-level key. */
  subject: string;
  message: string;
  /** A consumer that relies on the old contract may fail. */
  breaks_consumers: boolean;
  /** A batch or a row that the old contract let through may now be refused. */
  rejects_data: boolean;
}

export interface Effect {
  breaks?: boolean;
  rejects?: boolean;
}

export const LOOSER: Effect = { breaks: true };
export const STRICTER: Effect = { rejects: true };
/** Neither contract's promise is known to hold the other's. */
export const DIFFERENT: Effect = { breaks: true, rejects: true };

export function change(subject: string, message: string, { breaks = false, rejects = false }: Effect = {}): Change {
  return { subject, message, breaks_consumers: breaks, rejects_data: rejects };
}

/** `gain` is positive if more is let through than before. */
export function effectOf(gain: number): Effect {
  return { breaks: gain > 0, rejects: gain < 0 };
}

export function combined(...effects: Effect[]): Effect {
  return { breaks: effects.some(({ breaks }) => breaks), rejects: effects.some(({ rejects }) => rejects) };
}

/** How a limit moved, as `effectOf` counts it. One that is absent lets everything through. */
export function gainOf<Limit>(
  old: Limit | undefined,
  now: Limit | undefined,
  wider: (old: Limit, now: Limit) => number,
): number {
  if (old === undefined || now === undefined) return Number(now === undefined) - Number(old === undefined);
  return wider(old, now);
}

export function without<Item>(items: readonly Item[], others: readonly Item[]): Item[] {
  const known = new Set(others);
  return [...new Set(items)].filter((item) => !known.has(item));
}
