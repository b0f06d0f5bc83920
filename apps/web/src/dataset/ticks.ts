const MOST_STEPS = 6;

/** Round counts from 0 to the first that holds `peak`. Recharts goes on past it, to make up a fixed number of them. */
export function ticksUpTo(peak: number): number[] {
  const top = Math.max(1, peak);
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(top / MOST_STEPS)));
  const step = unit * ([1, 2, 5].find((factor) => top <= factor * unit * MOST_STEPS) ?? 10);
  return Array.from({ length: Math.ceil(top / step) + 1 }, (_, index) => index * step);
}
