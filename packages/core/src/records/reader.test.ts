import fc from "fast-check";
import { expect, it } from "vitest";
import { decode, encode } from "../bytes.ts";
import { defineContract } from "../contract/load.ts";
import { MemoryDisk } from "../engine/disk.ts";
import { withKeys } from "../engine/read.ts";
import { ABSENT } from "./chunk.ts";
import { layOut } from "./lay-out.ts";
import { RecordReader } from "./reader.ts";

const { columns } = defineContract({ dataset: "test", columns: { a: {}, "b.c": {}, d: {} } });
const PATHS = [["a"], ["b"], ["b", "c"], ["d"]];

/** All that a reader finds, and how many records its scanner had to read one by one. */
function readAll(name, text, delimiter, chunkBytes, hasShortcut) {
  const disk = new MemoryDisk();
  const bytes = encode(text);
  const source = { name, file: disk.create(bytes), size: bytes.length, encoding: "utf-8", delimiter };
  const found = layOut(disk, source, columns);
  const layout = "paths" in found ? withKeys({ ...found, paths: [] }, PATHS) : found;
  const reader = new RecordReader(disk, source.file, layout, chunkBytes, layout.names.length);
  const { chunk, scanner } = reader;
  const next = scanner.next.bind(scanner);
  let slow = 0;
  scanner.next = (...args) => {
    slow++;
    return next(...args);
  };
  if (!hasShortcut) scanner.shortcut = undefined;
  const records = [];
  for (reader.seek(layout.start); reader.read(layout.end); ) {
    for (let row = 0; row < chunk.count; row++) {
      const cells = layout.names.map((_, field) => {
        const slot = field * chunk.capacity + row;
        if (chunk.fault[row] !== 0 || chunk.cellKind[slot] === ABSENT) return undefined;
        return [chunk.cellKind[slot], decode(chunk.store.bytes, chunk.cellStart[slot], chunk.cellEnd[slot])];
      });
      const place = [reader.base + chunk.start[row], reader.base + chunk.end[row], chunk.line[row]];
      records.push({ place, fault: chunk.fault[row], altered: chunk.fault[row] === 0 && chunk.altered[row], cells });
    }
  }
  return { found: { records, tally: scanner.tally, discoveries: scanner.takeDiscoveries?.() }, slow };
}

const mostly = (usual, odd) => fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...usual) }, fc.constantFrom(...odd));
const lineEnd = mostly(["\n", "\r\n"], ["\r", "\n\n", " \n", ""]);

const field = mostly(
  ["x", "12.5", "", "é", '"x"', '"x,y"', '"x""y"', '""', '"x\ny"', "x".repeat(40), `"${"y ".repeat(30)}"`],
  [" ", "\u00a0", "\t", '"', 'x"y', '"x"y', ' "x"', ",", '"""', '"x\r\ny"', '"1,2\n3,4,5\n6,7,8\n9"'],
);
const row = fc.tuple(field, field, field, lineEnd).map(([a, b, c, end]) => `${a},${b},${c}${end}`);

const value = mostly(
  ['"x"', '"é"', '""', '"a\\"\\u00e9"', "1", "-2.5e3", "null", "true", "[1, {}]"],
  ['{"c":1}', "{}", "01", "1x", '"\t"', '"\\x"', "[1,\n2]", "", '1,"a":2', '1,"e":2', " 1", "nul"],
);
const line = fc
  .tuple(value, value, value, mostly([true], [false]), lineEnd)
  .map(([a, c, d, isNested, end]) => `{"a":${a}, "b":${isNested ? `{"c": ${c}}` : c},"d":${d}}${end}`);

it.each([
  ...[...",\t ;"].map((delimiter) => ["b.csv", delimiter, "a,b.c,d\n1,2,3\n", row]),
  ["b.jsonl", undefined, '{"a":1, "b":{"c": 2},"d":3}\n', line],
])("finds the same records in %s, split at %j, with its shortcut as without", (name, delimiter, head, record) => {
  const slow = [0, 0];
  fc.assert(
    fc.property(fc.array(record, { maxLength: 30, size: "max" }), fc.integer({ min: 1, max: 900 }), (records, size) => {
      const text = (head + records.join("")).replaceAll(",", delimiter ?? ",");
      const [without, taken] = [false, true].map((has) => readAll(name, text, delimiter, size, has));
      expect(taken.found).toEqual(without.found);
      slow[0] += without.slow;
      slow[1] += taken.slow;
    }),
    { seed: 20_270_104, numRuns: 400 },
  );
  expect(slow[1]).toBeLessThan(0.8 * slow[0]);
});
