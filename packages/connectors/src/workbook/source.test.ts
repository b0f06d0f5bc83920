import { readFileSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import writeXlsx from "write-excel-file/node";
import { inFolder } from "../sources.fixture.ts";

const columns = {
  id: { required: true },
  day: { type: "date" },
  at: { type: "timestamp" },
  price: { type: "decimal", min: 0 },
  paid: { type: "boolean" },
};
const header = ["id", "day", "at", "price", "paid"];
const day = (text, format = "dd/mm/yyyy") => ({ value: new Date(text), type: Date, format });
const number = (value, format) => ({ value, type: Number, format });
const book = (sheets) => writeXlsx(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

describe("a workbook", () => {
  it("reads as the same table saved as CSV does", async () => {
    const rows = [
      ["Sales, 2026"],
      [],
      header,
      [
        number(420, "00000"),
        day("2026-04-03Z"),
        day("2026-04-03T09:05:00Z", "m/d/yy h:mm"),
        number(12.5, "#,##0.00"),
        true,
      ],
      ['a "b" & <c> 😀', day("1900-03-01Z"), null, 0.1 + 0.2, false],
      [],
      ["x", null, null, -1.234],
    ];
    const saved = `"Sales, 2026",,,,\n,,,,\n${header}\n00420,2026-04-03,2026-04-03 09:05:00,12.50,TRUE\n"a ""b"" & <c> 😀",1900-03-01,,0.3,FALSE\n,,,,\nx,,,-1.234,\n`;
    const { check } = inFolder({ "b.xlsx": await book({ Sales: rows }), "b.csv": saved }, columns);
    const [sheet, text] = [await check("b.xlsx"), await check("b.csv")];
    expect([sheet.clean, sheet.quarantine]).toEqual([text.clean, text.quarantine]);
    expect(sheet.report.source).toMatchObject({ format: "xlsx", sheet: "Sales", header_line: 3 });
    expect(sheet.report.rows).toMatchObject({ clean: 2, quarantined: 1 });
  });

  it("holds dates and numbers to no format, and text to the declared one", async () => {
    const declared = {
      a: { type: "date", format: "dd/MM/yyyy" },
      b: { type: "date", format: "dd/MM/yyyy" },
      n: { type: "decimal", format: "1.234,56" },
    };
    const { check } = inFolder(
      {
        "b.xlsx": await book({
          S: [
            ["a", "b", "n"],
            [day("2026-04-03Z"), "03/04/2026", 1.234],
          ],
        }),
      },
      declared,
    );
    expect((await check("b.xlsx")).clean).toBe("a,b,n\n2026-04-03,2026-04-03,1.234\n");
  });

  it("gives the one sheet that has the columns, or asks which", async () => {
    const files = {
      "one.xlsx": await book({ Notes: [["Read me"]], Data: [["id"], ["a"]] }),
      "two.xlsx": await book({ Jan: [["id"], ["a"]], "Feb #2": [["id"], ["b"]] }),
    };
    const { check } = inFolder(files, { id: {} });
    expect((await check("one.xlsx")).clean).toBe("id\na\n");
    await expect(check("two.xlsx")).rejects.toThrow('the sheets "Jan" and "Feb #2" could each be the table');
    expect((await check("two.xlsx#feb #2")).clean).toBe("id\nb\n");
    await expect(check("two.xlsx#Jam")).rejects.toThrow(/no sheet "Jam"\n.*Jan/);
  });

  it("keeps every row when its texts outgrow memory and a late row is the widest", async () => {
    const ids = Array.from({ length: 60_000 }, (_, i) => `é${i}`.padEnd(30, "x"));
    const rows = [
      ["id", "n"],
      ...ids.map((id, i) => (i === 50_000 ? [id, 1, null, "note"] : [id, 1])),
      [ids[55_000], 1],
    ];
    const { clean, report } = await inFolder({ "b.xlsx": await book({ S: rows }) }, { id: {}, n: {} }).check("b.xlsx");
    expect(report.rows).toMatchObject({ received: 60_001, quarantined: 1 });
    expect(clean === `id,n\n${[...ids.toSpliced(50_000, 1), ids[55_000]].join(",1\n")},1\n`).toBe(true);
  });

  it("is refused with a formula that has no result, or when it is cut short or damaged", async () => {
    const whole = await book({ S: [["id"], [{ type: "Formula", value: "=1+1" }]] });
    const { check, path } = inFolder({ "b.xlsx": whole, "cut.xlsx": whole.subarray(0, 900) }, { id: {} });
    await expect(check("b.xlsx")).rejects.toThrow("the formula in S!A2 has no saved result");
    await expect(check("cut.xlsx")).rejects.toThrow("damaged or cut short");
    const bytes = readFileSync(path("b.xlsx"));
    bytes[bytes.indexOf("xl/workbook.xml") + 60] ^= 0xff;
    writeFileSync(path("b.xlsx"), bytes);
    await expect(check("b.xlsx")).rejects.toThrow("damaged or cut short");
  });
});
