export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, "0"));

/** A time as reports write it. The overview has thousands, and `toISOString` takes three times as long. */
export function iso(at: number): string {
  const time = new Date(at);
  const [year, milliseconds] = [time.getUTCFullYear(), time.getUTCMilliseconds()];
  if (!(year >= 1000 && year <= 9999)) return time.toISOString().replace(".000Z", "Z");
  const date = `${year}-${TWO_DIGITS[time.getUTCMonth() + 1]}-${TWO_DIGITS[time.getUTCDate()]}`;
  const clock = `${TWO_DIGITS[time.getUTCHours()]}:${TWO_DIGITS[time.getUTCMinutes()]}:${TWO_DIGITS[time.getUTCSeconds()]}`;
  return `${date}T${clock}${milliseconds === 0 ? "" : `.${String(milliseconds).padStart(3, "0")}`}Z`;
}

export function isoOrNull(at: number | null | undefined): string | null {
  return at === null || at === undefined ? null : iso(at);
}
