import { ago, moment } from "./format.ts";

/** A message of Rowgate's, in which names stand between backticks. All of it stays text. */
export function Message({ text }: { text: string }) {
  const parts = text.split(/`([^`]+)`/);
  return (
    <span className="wrap-anywhere">
      {parts.map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          // biome-ignore lint/suspicious/noArrayIndexKey: a part has no identity but its place
          <code key={index} className="rounded bg-wash px-1 py-px text-[0.92em] text-ink">
            {part}
          </code>
        ),
      )}
    </span>
  );
}

export function Ago({ at }: { at: string }) {
  return (
    <time dateTime={at} title={moment(at)} className="whitespace-nowrap">
      {ago(at)}
    </time>
  );
}
