// Node's own `TextDecoder` reads windows-1252 as Latin-1, and so loses `€`.
import { normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import { quote, RowgateError } from "@rowgate/core";

const REPLACEMENT = "\ufffd";
const NOT_UTF8 = 0xff;

export function transcode(pieces: AsyncIterable<Uint8Array>, label: string) {
  const encoding = normalizeEncoding(label);
  if (encoding === null || encoding === "replacement") {
    const hint = "Use a name such as utf-8, utf-16le, windows-1252 or shift_jis.";
    throw new RowgateError({ message: `unknown encoding ${quote(label)}`, hint });
  }
  return { encoding, text: toUtf8(pieces, encoding) };
}

async function* toUtf8(pieces: AsyncIterable<Uint8Array>, encoding: string): AsyncIterable<Uint8Array> {
  const decoder = new TextDecoder(encoding);
  for await (const piece of pieces) yield keepingFaults(decoder.decode(piece, { stream: true }));
  yield keepingFaults(decoder.decode());
}

/** What did not decode becomes a byte that is not UTF-8 either, so that its record is quarantined and not garbled. */
function keepingFaults(text: string): Uint8Array {
  const fault = Uint8Array.of(NOT_UTF8);
  const parts = text.split(REPLACEMENT).flatMap((part) => [fault, Buffer.from(part)]);
  return Buffer.concat(parts.slice(1));
}
