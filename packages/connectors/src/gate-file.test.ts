import {
  appendFileSync,
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { defineContract } from "@rowgate/core";
import { expect, it, onTestFinished } from "vitest";
import { gateFile } from "./gate-file.ts";

const contract = defineContract({
  dataset: "stock",
  max_quarantined: 1,
  columns: { sku: {}, qty: { type: "integer" } },
});

function place(contents) {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [source, out] = [join(folder, "batch.csv"), join(folder, "deep", "out")];
  writeFileSync(source, contents);
  return { folder, source, out, gate: (more) => gateFile(source, { contract, out, ...more }) };
}

it("touches no other file, and keeps the permissions of those that it replaces", async () => {
  const { gate, out } = place("sku,qty\nA,1\n");
  const { files } = await gate({ outFormat: "jsonl" });
  chmodSync(files.quarantine, 0o600);
  await gate();
  expect(readdirSync(out)).toEqual(["clean.csv", "clean.jsonl", "quarantine.csv", "report.json"]);
  expect(statSync(files.quarantine).mode & 0o777).toBe(0o600);
});

it("names the earlier clean file that another format leaves in place, and none that it replaces", async () => {
  const { gate } = place("sku,qty\nA,1\n");
  await gate();
  const again = await gate();
  const other = await gate({ outFormat: "jsonl" });
  expect([again.report.earlier_clean, other.report.earlier_clean]).toEqual([undefined, again.files.clean]);
});

it("reads a repair in its batch's spelling and in UTF-8, and never guesses that spelling", async () => {
  const { gate, folder } = place(Buffer.from("sku;qty;price\nMüller;x;1.200\nB;1;12,50\nC;1;3,10\n", "latin1"));
  const columns = { sku: {}, qty: { type: "integer" }, price: { type: "decimal" } };
  const options = { contract: defineContract({ dataset: "d", encoding: "windows-1252", max_quarantined: 1, columns }) };
  const { files } = await gate(options);
  const repair = (path) => {
    writeFileSync(path, readFileSync(files.quarantine, "utf8").replace(",x,", ",5,"));
    return gateFile(path, { ...options, out: join(folder, "mended") });
  };
  const beside = await repair(join(files.folder, "mended.csv"));
  expect(readFileSync(beside.files.clean, "utf8")).toBe("sku,qty,price\nMüller,5,1200\n");
  const { report } = await repair(join(folder, "moved.csv"));
  expect(report.checks.find(({ id }) => id === "price.type").examples[0].message).toMatch("ambiguous");
});

it("joins a character that is split between two pieces of text", async () => {
  const { out } = place("");
  const { files } = await gateFile(Readable.from(["sku,qty\n\ud83d", "\ude00,1\n"]), { contract, out });
  expect(readFileSync(files.clean, "utf8")).toBe("sku,qty\n😀,1\n");
});

it("stops on its signal while a stream is stalled", async () => {
  const run = gateFile(new PassThrough(), { contract, dryRun: true, signal: AbortSignal.timeout(20) });
  await expect(run).rejects.toMatchObject({ name: "TimeoutError" });
});

it("publishes nothing, and leaves no folder, if the source changes while it is read", async () => {
  const { gate, source, folder } = place("sku,qty\nA,1\n");
  await expect(gate({ onProgress: () => appendFileSync(source, "B,2\n") })).rejects.toThrow("changed while");
  expect(readdirSync(folder)).toEqual(["batch.csv"]);
});

it("quarantines a record that its declared encoding cannot decode", async () => {
  const { gate } = place(Buffer.from("sku,qty\n\x82\xa0,1\n\x82,2\n", "latin1"));
  const { report, files } = await gate({ encoding: "shift_jis" });
  expect(readFileSync(files.clean, "utf8")).toBe("sku,qty\nあ,1\n");
  expect(report.checks.find(({ id }) => id === "record.malformed").examples[0].message).toMatch("not SHIFT_JIS");
});

it("believes a byte order mark before a declared encoding, inside gzip too", async () => {
  const { gate } = place(gzipSync(Buffer.from("\ufeffsku,qty\né,1\n", "utf16le").swap16()));
  const { report, files } = await gate({ encoding: "windows-1252" });
  expect(report.source).toMatchObject({ encoding: "utf-16be", compression: "gzip" });
  expect(readFileSync(files.clean, "utf8")).toBe("sku,qty\né,1\n");
});

it("refuses gzip that unpacks past the limit", async () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, "\n"));
  await expect(place(Buffer.concat(Array(1000).fill(member))).gate()).rejects.toThrow("500 times its size");
});
