import fc from "fast-check";
import { expect, it } from "vitest";
import { printValue } from "../vector/print.ts";
import { MISSING, Numbers, PRESENT, TextStore, Texts } from "../vector/vectors.ts";
import { AS_WRITTEN, UNREADABLE } from "./reading.ts";
import { notationOf, readerFor } from "./value.ts";

/** Cells touch their neighbours, so that reading past an end would show. */
function textsOf(cells) {
  const texts = new Texts(new TextStore(), cells.length);
  for (const [row, cell] of cells.entries()) {
    texts.set(row, cell);
    texts.state[row] = cell === "" ? MISSING : PRESENT;
  }
  return texts;
}

/** Each cell's value and clean text or else its verdict, the count of each shape, and how many cells the general reader had to read. */
function readAll(type, reading, cells, takesPlain) {
  const [reader, texts, out] = [readerFor(type, undefined, reading), textsOf(cells), new Numbers(cells.length)];
  const present = [...cells.keys()].filter((row) => cells[row] !== "");
  const rest = [...((takesPlain && reader.readPlain(texts, out, cells.length)) || present)];
  const values = present.map((row) => {
    const { store, start, end } = texts;
    const verdict = rest.includes(row) ? reader.read(store.bytes, start[row], end[row], out, row) : AS_WRITTEN;
    if (verdict >= UNREADABLE) return verdict;
    return [out.get(row), verdict === AS_WRITTEN ? cells[row] : printValue(out.get(row), type)];
  });
  return { found: { values, tally: reader.tally }, slow: rest.length };
}

const mostly = (usual, ...odd) => fc.oneof({ weight: 5, arbitrary: usual }, fc.constantFrom(...odd));
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(""));
const digits = (maxLength) => fc.string({ unit: fc.constantFrom(..."00123456789"), minLength: 1, maxLength });
const padded = (max, width) => fc.nat(max).map((value) => String(value).padStart(width, "0"));

const number = joined(fc.constantFrom("", "", "-"), digits(17), fc.oneof(fc.constant(""), joined(".", digits(9))));
const date = joined(mostly(padded(9999, 4), "0000", "1900", "2000"), "-", padded(13, 2), "-", padded(32, 2));
const timestamp = joined(date, "T", padded(24, 2), ":", padded(60, 2), ":", padded(60, 2), "Z");

/** Now and then a character is put in, taken out or replaced. */
const marred = (cell) =>
  fc
    .tuple(cell, fc.nat(60), fc.nat(1), fc.constantFrom("", ..."0.,-+e/: Tzé"))
    .map(([text, at, cut, piece]) => (at > text.length ? text : [...text].toSpliced(at, cut, piece).join("")));

it.each([
  ["integer", number],
  ["decimal", number],
  ["date", date],
  ["timestamp", timestamp],
])("reads a plain %s as the general reader does, in every spelling", (type, cell) => {
  const spelling = mostly(fc.constant(0), ...notationOf({ type }).spellings.keys());
  const reading = fc.record({ spelling, rivals: fc.array(fc.nat(6), { maxLength: 2 }) });
  const slow = [0, 0];
  fc.assert(
    fc.property(fc.array(mostly(marred(cell), ""), { maxLength: 40, size: "max" }), reading, (cells, reading) => {
      const [general, plain] = [false, true].map((takesPlain) => readAll(type, reading, cells, takesPlain));
      expect(plain.found).toEqual(general.found);
      slow[0] += general.slow;
      slow[1] += plain.slow;
    }),
    { seed: 20_270_104, numRuns: 400 },
  );
  expect(slow[1]).toBeLessThan(0.8 * slow[0]);
});
