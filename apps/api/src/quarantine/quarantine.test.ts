import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { orders, scratchHistory } from "../../test/history.ts";

const contract = `dataset: orders
max_quarantined: 100%
columns:
  id: { type: integer, min: 0 }
  qty: { type: integer, max: 9 }
  note: { trim: false }
checks:
  - { name: id.min_twice, expect: id <> qty }
`;

/** Text that looks like the file's own structure, in rows enough to cross many blocks. */
const NOTES = ["plain", 'a "quote"', "1,2,id.min,x\n3,4,qty.max,y", "=1+1", "é😀".repeat(60), "x".repeat(600_000)];
const ROWS = Array.from({ length: 6000 }, (_, i) => ({
  id: String(i % 7 === 0 ? 10 + i : -1 - i),
  qty: String(i % 7 === 0 || i % 500 === 1 ? 10 : 1),
  note: NOTES[i === 3000 ? 5 : i % 5],
}));

async function allPages(get, path) {
  const items = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await get(`${path}${cursor && `&cursor=${cursor}`}`);
    items.push(...page.items);
    cursor = page.next;
  }
  return items;
}

describe("a run's quarantine", () => {
  it("pages through each row once, as it was received, with and without a rule", async () => {
    const { check, get } = scratchHistory();
    const { id } = await check(stringify(ROWS, { header: true }), { contract });
    const recordsOf = async (query) =>
      (await allPages(get, `/api/runs/${id}/quarantine?${query}`)).map(({ record }) => record);
    expect(await recordsOf("limit=1000")).toEqual(ROWS);
    expect(await recordsOf("limit=333&rule=qty.max")).toEqual(ROWS.filter(({ qty }) => qty > 9));
    expect(await recordsOf("limit=999&rule=id.min")).toEqual(ROWS.filter(({ id }) => id < 0));
    expect(await recordsOf("limit=1&rule=id.min_twice")).toEqual([ROWS[0]]);
    expect(await recordsOf("rule=qty.type")).toEqual([]);
  });

  it("marks the offending cells, under the source's names", async () => {
    const { check, get } = scratchHistory();
    const { id } = await check("ID,qty,note\n-1,1,a\n2,2,b\n1,2\n", { contract });
    expect(await get(`/api/runs/${id}/quarantine`)).toMatchObject({
      columns: ["ID", "qty", "note"],
      total: 3,
      items: [
        { row: 0, line: 2, reasons: ["id.min"], offending: ["ID"], raw: null },
        { row: 1, line: 3, reasons: ["id.min_twice"], offending: ["ID", "qty"] },
        { row: 2, line: 4, reasons: ["record.malformed"], offending: [], raw: "1,2" },
      ],
    });
  });

  it("downloads as the file that the run wrote, or one rule's part of it, with formulas still guarded", async () => {
    const { check, get, folder } = scratchHistory();
    const { id } = await check("id,qty,note\n-1,1,a\n1,10,=1+1\n", { contract });
    expect(await get(`/api/runs/${id}/quarantine.csv`)).toBe(readFileSync(join(folder, "out/quarantine.csv"), "utf8"));
    const part = parse(await get(`/api/runs/${id}/quarantine.csv?rule=qty.max`), { columns: true });
    expect(part).toMatchObject([{ _row: "1", note: "'=1+1" }]);
  });

  it("is empty for a run that set nothing aside", async () => {
    const { check, get } = scratchHistory();
    const { id } = await check(orders(1));
    expect(await get(`/api/runs/${id}/quarantine`)).toMatchObject({ items: [], next: null, total: 0 });
  });

  it("refuses a rule that the run has not, and a cursor into the middle of a row", async () => {
    const { check, get } = scratchHistory();
    const { id } = await check("id\n-1\n-2\n");
    expect(await get(`/api/runs/${id}/quarantine?rule=id.mim`)).toMatchObject({
      status: 400,
      errors: [{ field: "rule" }],
    });
    expect(await get(`/api/runs/${id}/quarantine?cursor=45_0`)).toMatchObject({ status: 422 });
  });

  it("takes the file of a run made elsewhere, if it is one", async () => {
    const elsewhere = scratchHistory();
    const report = await elsewhere.check("id\n-1\n");
    const { send, get } = scratchHistory();
    await send("POST", "/api/runs", report);
    const put = async (body) => (await send("PUT", `/api/runs/${report.id}/quarantine.csv`, body)).status;
    expect(await put("id\n-1\n")).toBe(422);
    expect(await put(readFileSync(join(elsewhere.folder, "out/quarantine.csv")))).toBe(204);
    expect((await get(`/api/runs/${report.id}/quarantine`)).items).toMatchObject([{ record: { id: "-1" } }]);
  });
});
