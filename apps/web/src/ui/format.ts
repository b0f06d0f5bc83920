// Times are in UTC, as in reports: a batch dated by its day stays on that day for every reader.

/** As in "Wed, 05 Aug 2026 02:00:00 GMT". `Intl` would first load its time zones, on the way to every screen. */
const utc = (at: string | number, start: number, end: number) => new Date(at).toUTCString().slice(start, end);

export const shortDay = (at: string | number) => utc(at, 5, 11).replace(/^0/, "");
export const day = (at: string | number) => utc(at, 5, 16).replace(/^0/, "");
export const clock = (at: string | number) => utc(at, 17, 22);
export const moment = (at: string | number) => `${day(at)}, ${clock(at)} UTC`;

export const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 }).format;

const { format: rounded } = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

/** Text is a date, or a number too exact for a double, and is shown as it is. */
export const figure = (value: number | string) => (typeof value === "number" ? rounded(value) : value);

/** Only none is 0%, and only all is 100%. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0001) return "<0.01%";
  if (share < 1 && share > 0.9999) return ">99.99%";
  return `${Number((share * 100).toFixed(share < 0.01 || share > 0.99 ? 2 : 1))}%`;
}

const SECONDS = { year: 31_557_600, month: 2_629_800, day: 86_400, hour: 3600, minute: 60 };

/** In the largest unit of which there are two. */
export function span(seconds: number): string {
  const [unit, size] = Object.entries(SECONDS).find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  return new Intl.NumberFormat("en", { style: "unit", unit, unitDisplay: "long" }).format(Math.floor(seconds / size));
}

/** Past two weeks, the date says more. */
export function ago(at: string, now = Date.now()): string {
  const seconds = (now - Date.parse(at)) / 1000;
  if (Math.abs(seconds) < 120) return "just now";
  if (Math.abs(seconds) > 14 * SECONDS.day) return day(at);
  return seconds > 0 ? `${span(seconds)} ago` : `in ${span(-seconds)}`;
}

export const duration = (ms: number) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toFixed(1))} ${["bytes", "kB", "MB", "GB"][power]}`;
}

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function sentenceOf({ message, hint }: { message: string; hint?: string }): string {
  return `${capitalized(message)}. ${hint ?? ""}`.trim();
}
