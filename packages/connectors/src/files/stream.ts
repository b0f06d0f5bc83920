import { addAbortListener } from "node:events";
import { RowgateError } from "@rowgate/core";

const HALF_A_PAIR = /[\ud800-\udbff]$/;

/** A stream's pieces as bytes. The signal ends it even while it is waiting for one. */
export async function* bytesOf(pieces: AsyncIterable<unknown>, signal?: AbortSignal): AsyncIterable<Uint8Array> {
  const iterator = pieces[Symbol.asyncIterator]();
  // A character may be split between two strings.
  let held = "";
  try {
    for (let next = await unless(signal, iterator.next()); !next.done; next = await unless(signal, iterator.next())) {
      if (typeof next.value === "string") {
        const text = held + next.value;
        held = HALF_A_PAIR.exec(text.slice(-1))?.[0] ?? "";
        yield Buffer.from(text.slice(0, text.length - held.length));
      } else if (next.value instanceof Uint8Array) yield next.value;
      else {
        const hint = "To check objects, pass them as an array.";
        throw new RowgateError({ message: "the stream gives something other than text or bytes", hint });
      }
    }
    if (held) yield Buffer.from(held);
  } finally {
    // A stalled stream answers this only once its piece has come.
    iterator.return?.().catch(() => {});
  }
}

function unless<Value>(signal: AbortSignal | undefined, promise: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const listener = signal && addAbortListener(signal, () => reject(signal.reason));
    promise.then(resolve, reject).finally(() => listener?.[Symbol.dispose]());
    signal?.throwIfAborted();
  });
}
