import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { describe, expect, it } from "vitest";
import { check, loadContract, RowgateError } from "../../../dist/library.js";
import { scratch } from "./built.ts";

const DEFINITION = { dataset: "stock", max_quarantined: 1, columns: { sku: {}, qty: { type: "integer", min: 0 } } };
const CSV = "sku,qty\nÅ,1\nB,-2\n";

function stock() {
  return scratch({ "c.json": JSON.stringify(DEFINITION), "stock.csv": CSV });
}

describe("check", () => {
  it.each([
    ["a path", (file) => file],
    ["a Node stream that splits characters", (file) => createReadStream(file, { highWaterMark: 1 })],
    ["a web stream", () => new Blob([CSV]).stream()],
    ["a stream of text", () => Readable.from([CSV])],
  ])("gates %s", async (_, open) => {
    const { path, read } = stock();
    const { report, files } = await check(open(path("stock.csv")), { contract: DEFINITION, out: path("out") });
    expect(report.rows).toMatchObject({ received: 2, clean: 1, quarantined: 1 });
    expect(files.clean).toBe(path("out/clean.csv"));
    expect(read("out/clean.csv")).toBe("sku,qty\nÅ,1\n");
  });

  it("gates objects, and gives back each one that it sets aside", async () => {
    const records = [
      { sku: "A", qty: 1 },
      { sku: "B", qty: -2 },
    ];
    const { clean, quarantine } = await check(records, { contract: DEFINITION });
    expect(clean).toEqual([records[0]]);
    expect(quarantine).toMatchObject([{ row: 1, reasons: ["qty.min"], record: records[1] }]);
  });

  it.each([
    ["a path", (file) => file],
    ["a definition", () => DEFINITION],
    ["a loaded contract", (file) => loadContract(file)],
    ["a loaded contract from another thread", async () => structuredClone(await loadContract(DEFINITION))],
  ])("takes the contract as %s", async (_, give) => {
    const { report } = await check([{ sku: "B", qty: -2 }], { contract: await give(stock().path("c.json")) });
    expect(report.checks.find(({ id }) => id === "qty.min")).toMatchObject({ outcome: "failed", failed_rows: 1 });
  });

  it("resolves when the batch is blocked, with nothing to publish", async () => {
    const { path } = stock();
    const contract = { ...DEFINITION, max_quarantined: 0 };
    const { report, files } = await check(path("stock.csv"), { contract, out: path("out") });
    expect(report).toMatchObject({ status: "blocked", published: false });
    expect(files.clean).toBeUndefined();
    expect((await check([{ qty: 1 }, { sku: "B", qty: -2 }], { contract })).clean).toEqual([]);
  });

  it("stops when its signal aborts, and writes nothing", async () => {
    const { path, contents } = stock();
    const before = contents();
    const controller = new AbortController();
    async function* interrupted() {
      yield CSV;
      controller.abort();
      yield "C,3\n";
    }
    const run = check(interrupted(), { contract: DEFINITION, out: path("out"), signal: controller.signal });
    await expect(run).rejects.toMatchObject({ name: "AbortError" });
    expect(contents()).toEqual(before);
  });

  it("rejects when a stream fails before it is read", () =>
    expect(check(createReadStream("absent.csv"), { contract: stock().path("c.json"), dryRun: true })).rejects.toThrow(
      "no such file",
    ));

  it("refuses an option that it does not know", () =>
    expect(check([], { contract: DEFINITION, dryrun: true })).rejects.toThrow("Did you mean `dryRun`?"));

  it.each([[Buffer.from(CSV)], [{ sku: "A" }], [undefined]])("says what a source may be when given %o", (source) =>
    expect(check(source, { contract: DEFINITION })).rejects.toThrow("not a path, a stream or an array"),
  );
});

describe("loadContract", () => {
  it("rejects with every problem of a faulty contract", async () => {
    const faulty = { dataset: "d", columns: { a: { maximun: 1 }, b: { type: "strng" } } };
    const error = await loadContract(faulty).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(RowgateError);
    expect(error.problems).toHaveLength(2);
  });

  it.each([[undefined], [{ dataset: "d", columns: ["a"] }]])("does not take %o for a loaded contract", (source) =>
    expect(loadContract(source)).rejects.toThrow(RowgateError),
  );
});
