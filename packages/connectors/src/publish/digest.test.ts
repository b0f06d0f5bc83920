import { tmpdir } from "node:os";
import { decimal, isNumber } from "@rowgate/core/values";
import fc from "fast-check";
import { expect, it } from "vitest";
import { layOutRows } from "../delimited-text.ts";
import { WorkFolder } from "../files/work-folder.ts";
import { digestOf } from "./digest.ts";

async function digest(types, lines) {
  const work = new WorkFolder(tmpdir());
  try {
    const [disk, file, bytes] = [work.disk(), work.nameless(), Buffer.from(`${lines.join("\n")}\n`)];
    disk.write(file, bytes, 0);
    const columns = types.map((type, field) => ({ field, type, isSummed: isNumber(type) }));
    return await digestOf({ disk, file, layout: layOutRows(types, bytes.length) }, columns);
  } finally {
    work.close();
  }
}

const TYPES = ["string", "decimal", "timestamp"];
const ROWS = ["a.0,10.50,2026-01-01T10:00:00Z", "b,100,2026-01-01T10:00:00.500+00:00", ",,"];

it("is the same for the same rows in another order and a database's spelling", async () => {
  const back = await digest(TYPES, [",,", '"b",100.00,2026-01-01 10:00:00.5+00', "a.0,10.5,2026-01-01 10:00:00+00"]);
  expect(back.hash).toBe((await digest(TYPES, ROWS)).hash);
});

it.each([
  ["amounts change places", (text) => text.replace("10.50", "x").replace("100", "10.50").replace("x", "100")],
  ["a whole number loses a zero", (text) => text.replace("100", "10")],
  ["text loses a zero", (text) => text.replace("a.0", "a")],
  ["a time is in another zone", (text) => text.replace("+00:00", "+00:30")],
  ["a time is rounded", (text) => text.replace(".500", "")],
  ["a missing amount becomes 0", (text) => text.replace(",,", ",0,")],
  ["a row of nulls is doubled", (text) => `${text}\n,,`],
])("differs when %s", async (_, change) => {
  expect((await digest(TYPES, [change(ROWS.join("\n"))])).hash).not.toBe((await digest(TYPES, ROWS)).hash);
});

it("sums exactly, whatever the signs and places", async () => {
  const units = fc.bigInt({ min: -(10n ** 38n), max: 10n ** 38n });
  const amounts = fc.array(fc.record({ units, scale: fc.nat(38) }), { minLength: 1 });
  const isExact = async (values) => {
    const { sums } = await digest(["decimal"], values.map(decimal.print));
    expect(decimal.print(sums[0])).toBe(decimal.print(values.reduce(decimal.add)));
  };
  await fc.assert(fc.asyncProperty(amounts, isExact), { seed: 7, numRuns: 50 });
});

it.each(["1e+22", "NaN", "1".repeat(41), "1,2"])("leaves %s to the full comparison", async (cell) => {
  expect(await digest(["decimal"], [cell])).toBeUndefined();
});
