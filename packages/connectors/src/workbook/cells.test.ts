import fc from "fast-check";
import { expect, it } from "vitest";
import { storedRows } from "./cells.ts";

const CELLS = [
  '<c r="A1"><v>1.5</v></c>',
  '<c r="B1" s="3" t="s"><v>12</v></c>',
  '<c t="s" r="B1" s="3"><v>12</v></c>',
  '<c r="C1" s="1"/>',
  '<c r="D1" t="str"><f>A1&amp;"x"</f><v>a &lt; b_x000D_</v></c>',
  '<c r="D1"><f t="shared" si="0"/><v>2</v></c>',
  '<c r="D1"><f>1+1</f></c>',
  '<c r="E1" t="inlineStr"><is><t xml:space="preserve"> é </t></is></c>',
  '<c r="E1" t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>no</t></rPh></is></c>',
  '<c r="F1" t="str"><v><![CDATA[</row><row r="9"><c r="A9"><v>9</v></c></row>]]></v></c>',
  "<c><v>7</v></c>",
];

async function rowsIn(xml, size) {
  const archive = { textOf: () => xml.match(new RegExp(`.{1,${size}}`, "gs")) };
  const rows = [];
  for await (const some of storedRows(archive, "sheet")) rows.push(...some);
  return rows;
}

it("reads plain rows as the XML parser does, wherever the text is cut", async () => {
  const cells = fc.array(fc.constantFrom(...CELLS), { maxLength: 3 }).map((some) => some.join(""));
  const row = fc.oneof(
    fc.constantFrom('<row r="4"/>', '<row r="5"/><!-- </row><row r="6"></row> -->'),
    cells.map((all) => `<row r="2" spans="1:6" x14ac:dyDescent="0.25">${all}</row>\n`),
  );
  const agree = async (rows, size) => {
    const xml = `<sheetData>${rows.join("")}</sheetData>`;
    // A space in its end tag keeps a row from the quick way.
    const parsed = await rowsIn(xml.replaceAll("</row>\n", "</row >\n"), xml.length);
    expect(parsed).toHaveLength(rows.length);
    expect(await rowsIn(xml, size)).toEqual(parsed);
  };
  await fc.assert(fc.asyncProperty(fc.array(row), fc.integer({ min: 1, max: 300 }), agree), { seed: 7, numRuns: 300 });
});
