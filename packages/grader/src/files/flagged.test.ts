import { describe, expect, it } from "vitest";
import { parseFlagged } from "./flagged.ts";

function rowsIn(text, rows = 100) {
  return [...parseFlagged(text, "f.csv", rows).marks.entries()].filter(([, mark]) => mark).map(([row]) => row);
}

describe("a file of flagged rows", () => {
  it.each(
    Object.entries({
      "a header": "row\n3\n17\n",
      "any order, and repeats": "row\n17\n3\n17",
      "no header": "17\n3\n",
      "`Row`, with spaces": " Row \n 3\n17 \n",
      "Windows line ends": "row\r\n3\r\n17\r\n",
      "Python's doubled line ends on Windows": "row\r\r\n3\r\r\n17\r\r\n",
      "blank lines": "\nrow\n\n3\n,\n17\n\n",
      floats: "row\n3.0\n17.0\n",
      "semicolons and decimal commas": "sep=;\nreason;row\nodd, very;3,0\nodd;17,0\n",
      "tabs, below a title": "Bad rows of Monday\n\nrow\treason\n3\todd\n17\todd\n",
      "pandas' index column": ",row\n0,3\n1,17\n",
      "pandas' index column and tabs": "\trow\n0\t3\n1\t17\n",
      "R's row names": '"","row"\n"1",3\n"2",17\n',
      "an unnamed Series": ",0\n0,3\n1,17\n",
      "a Series with no header": "0,3\n1,17\n",
      "the bad rows of a data frame": ",id,amount\n3,A,-1\n17,B,-2\n",
      "NumPy's notation": "# row\n3.000000000000000000e+00\n1.700000000000000000e+01\n",
      "Pandera's failure cases": ",column,failure_case,index\n0,a,x,3\n1,b,y,17\n",
      "a quarantine of a batch that has its own `row`": '_row,_details,row\n3,"two\n5,lines",50\n17,odd,60\n',
    }),
  )("is read with %s", (_, text) => {
    expect(rowsIn(text)).toEqual([3, 17]);
  });

  it("flags nothing with a header alone", () => {
    expect([rowsIn("row\n"), rowsIn(",row"), rowsIn(",id,amount\n")]).toEqual([[], [], []]);
  });

  it("keeps the first row when there is no header", () => {
    expect(rowsIn("0\n1\n")).toEqual([0, 1]);
  });

  it("is read whole, and its lines are counted, across chunks", () => {
    const text = `row,why\n${Array.from({ length: 60_000 }, (_, row) => `${row},"a\nb"\n`).join("")}`;
    expect(rowsIn(text, 60_000)).toHaveLength(60_000);
    expect(() => rowsIn(text, 59_999)).toThrow("f.csv:120000  there is no row 59999");
  });

  it.each([
    ["", "f.csv  the file is empty"],
    [" \n\n", "f.csv  the file is empty"],
    ["row\n3\n100\n", "f.csv:3  there is no row 100: the batch has 100, counted from 0"],
    ["row\n-1\n", "f.csv:2  there is no row -1"],
    ["row\n\n2.5\n", 'f.csv:3  "2.5" is not a row number'],
    ["row\n17.000\n", '"17.000" is not a row number'],
    ["row\n0x10\n", '"0x10" is not a row number'],
    ["row\nORD-1\n", '"ORD-1" is not a row number'],
    ["row\n1,234\n", "f.csv:2  this line has 2 fields, not 1"],
    ["row,why\n,odd\n", "f.csv:2  this line has no row number"],
    ['row,why\n3,"odd\n17,odd\n', "f.csv:2  a quote on this line is not closed"],
    ["row,Row\n1,2\n", "there are two `row` columns"],
    ["order_id,amount\nA,1\n", "there is no `row` column, only `order_id` and `amount`"],
    ["id,kind\nA,row\n", "there is no `row` column"],
    [",id\n0,A\n1,B\n", "there is no `row` column"],
    [",bad\n1,3\n0,17\n", "there is no `row` column, only `bad`"],
    [",Row number,why\n1,3,odd\n0,17,odd\n", "there is no `row` column, only `Row number` and `why`"],
    ["3,17,25\n", "no header to say which is `row`"],
    ['{"format": 1}', "this is JSON"],
  ])("is refused as %j", (text, message) => {
    expect(() => rowsIn(text)).toThrow(message);
  });
});
