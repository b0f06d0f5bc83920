import { describe, expect, it } from "vitest";
import { reportSchema } from "../report/schema.ts";
import { check, lines } from "./gate.fixture.ts";

const integer = { type: "integer" };
const decimal = { type: "decimal" };
const TINY = { chunkBytes: 16, segmentBytes: 32 };

describe("a row", () => {
  it("is quarantined with every reason, its place and its cells as they came", async () => {
    const columns = { id: { required: true, normalize: "upper" }, n: { ...integer, gt: 0 }, tag: { values: ["a"] } };
    const run = await check(columns, lines("Title", "id,n,tag", "x,1,a", "", " y , -1,b"));
    expect(run.clean).toBe("id,n,tag\nX,1,a\n");
    expect(run.quarantineText).toBe(
      lines(
        "_row,_line,_reasons,_details,id,n,tag,_raw",
        '1,5,n.gt;tag.values,"n -1 is not greater than 0; tag ""b"" is not ""a""", y , -1,b,',
      ),
    );
    expect(reportSchema.safeParse(run.report).error).toBeUndefined();
  });

  it("with a missing number is not troubled by what overflowed in another column", async () => {
    const contract = { derive: { chosen: "case when a > 0 then b else a end", huge: "a * a * a * a" } };
    const run = await check({ a: decimal, b: decimal }, `a,b\n${"1e99,\n".repeat(20)}`, { contract, sizes: TINY });
    expect([run.column("chosen").nulls, run.rule("huge.derive").failed_rows]).toEqual([20, 20]);
  });

  it("keeps its quoted fields where a space is the separator", async () => {
    const run = await check({ a: {}, b: {} }, 'sep= \na b\n"x y" 1\n"x y" 2');
    expect(run.clean).toBe("a,b\nx y,1\nx y,2\n");
  });

  it("gets only `type` for a bad cell, even from a rule that a missing value would fail", async () => {
    const contract = { derive: { d: "coalesce(n, 0) / 0" }, checks: [{ name: "c", expect: "n is not null" }] };
    const run = await check({ n: { ...integer, required: true } }, "n\nx\n", { contract });
    expect(run.reasonsByRow).toEqual({ 0: ["n.type"] });
    expect(run.rule("c")).toMatchObject({ outcome: "passed", not_evaluated: 1 });
  });

  it("adds nothing to the profile of a derived column that reads its bad cell", async () => {
    const run = await check({ n: integer }, "n\n5\nx\n", { contract: { derive: { d: "coalesce(n, 0) + 1" } } });
    expect(run.column("d")).toMatchObject({ invalid: 1, min: 6, max: 6, sum: 6 });
  });

  it("adds nothing to the profile of a derived constant when it is malformed", async () => {
    const run = await check({ a: {}, b: {} }, "a,b\n1,2\n3\n4,5\n", { contract: { derive: { d: "7" } } });
    expect(run.column("d")).toMatchObject({ invalid: 0, sum: 14 });
  });

  it("fails `derive` when its value cannot be computed", async () => {
    const run = await check({ n: integer }, "n\n4\n0\n", { contract: { derive: { part: "round(1 / n, 2)" } } });
    expect([run.clean, run.reasonsByRow]).toEqual(["n,part\n4,0.25\n", { 1: ["part.derive"] }]);
  });

  it("is published despite a warning, which is counted and has examples", async () => {
    const run = await check({ n: { ...integer, unique: true, gt: 0, on_fail: "warn" } }, `n\n${"0\n".repeat(40)}`, {
      sizes: TINY,
    });
    expect(run.report).toMatchObject({ status: "warned", rows: { clean: 40 } });
    for (const id of ["n.gt", "n.unique"]) {
      expect(run.rule(id).failed_rows).toBe(40);
      expect(run.rule(id).examples.map(({ line }) => line)).toEqual([2, 3, 4, 5, 6]);
    }
  });

  it("keeps its text's own form, though it is compared in NFC", async () => {
    const run = await check({ s: { unique: "keep_first", max_length: 1 } }, "s\ne\u0301\n\u00e9\n");
    expect([run.clean, run.reasonsByRow]).toEqual(["s\ne\u0301\n", { 1: ["s.unique"] }]);
  });

  it("stays in a file of one column when its value is missing", async () => {
    expect((await check({ s: {} }, "s\na\nN/A\n", { contract: { missing_values: ["N/A"] } })).clean).toBe('s\na\n""\n');
  });
});

describe("keys", () => {
  it("are not kept first by a row that another key sets aside", async () => {
    const run = await check(
      { a: { unique: "keep_first" }, b: { unique: true } },
      lines("a,b", "x,1", "x,2", "y,1", "x,3"),
    );
    expect(run.reasonsByRow).toEqual({ 0: ["b.unique"], 2: ["b.unique"], 3: ["a.unique"] });
    expect(run.quarantine[2]._details).toBe('a "x" repeats row 1 (counted from 0)');
  });

  it("are compared only where the check says", async () => {
    const contract = { checks: [{ name: "one", unique: ["id"], where: "live" }] };
    const run = await check(
      { id: {}, live: { type: "boolean" } },
      lines("id,live", "a,no", "a,yes", "a,", "b,y", "b,1"),
      { contract },
    );
    expect(run.reasonsByRow).toEqual({ 3: ["one"], 4: ["one"] });
  });

  it("are looked up as values, whatever the companion's spelling", async () => {
    const run = await check({ day: { type: "date", references: "open.day" } }, "day\n2026-01-31\n2026-02-01\n", {
      with: { open: lines("Shop;Day", "a;31.01.2026", "a;30.01.2026", "broken") },
    });
    expect(run.reasonsByRow).toEqual({ 1: ["day.references"] });
    expect(run.rule("day.references").hint).toBe("open has 1 record whose `day` could not be read.");
  });

  it.each([
    ["the column's own format", { type: "date", format: "dd/MM/yyyy" }, "03/04/2026", "k\n03/04/2026\n"],
    ["ISO, despite that format", { type: "date", format: "dd/MM/yyyy" }, "03/04/2026", "k\n2026-04-03\n"],
    ["JSON numbers, for text", {}, "7", '{"k":7}'],
  ])("are found in a companion that has %s", async (_, column, value, known) => {
    const run = await check({ k: { ...column, references: "known.k" } }, `k\n${value}\n`, { with: { known } });
    expect(run.report.status).toBe("passed");
  });

  it("cannot be looked up in a column that the companion lacks", () =>
    expect(check({ id: { references: "known.code" } }, "id\n1\n", { with: { known: "codes\n1\n" } })).rejects.toThrow(
      /has no column `code`\s+Did you mean `codes`/,
    ));
});

describe("a spelling", () => {
  it("is settled by values that come long after the first chunks", async () => {
    const run = await check({ d: { type: "date" } }, `d\n${"03/04/2026\n".repeat(30)}04/13/2026\n04/14/2026\n`, {
      sizes: TINY,
    });
    expect(run.clean).toBe(`d\n${"2026-03-04\n".repeat(30)}2026-04-13\n2026-04-14\n`);
    expect(run.report.source.spellings).toEqual([{ column: "d", format: "M/d/yyyy" }]);
  });

  it("is not settled by one row of many", async () => {
    const run = await check({ d: { type: "date" } }, `d\n${"03/04/2026\n".repeat(30)}04/13/2026\n`);
    expect(run.report.rows.quarantined).toBe(30);
    expect(run.quarantine[0]._details).toMatch(
      /ambiguous: declare the column's `format` as "M\/d\/yyyy" or "d\/M\/yyyy"/,
    );
  });
});

describe("JSON", () => {
  const jsonl = (columns, input, more) => check(columns, input, { name: "b.jsonl", ...more });

  it("is copied as it is when nothing changes, and keeps its shape when something does", async () => {
    const input = lines(
      '{"n": 1.50, "user": {"email": "a@b.c"}}',
      '{"user":{"age":7,"email":" A@B.C"},"n":"2","x":""}',
    );
    const run = await jsonl({ n: decimal, "user.email": { normalize: "lower" } }, input);
    expect(run.clean).toBe(
      lines('{"n": 1.50, "user": {"email": "a@b.c"}}', '{"n":2,"user":{"email":"a@b.c","age":7},"x":""}'),
    );
  });

  it("has its keys renamed and its extra ones dropped, at any depth", async () => {
    const input = '{"User":{"E-Mail":"a","secret":1},"Zip":"1","more":{"secret":2}}';
    const run = await jsonl({ "user.email": {}, code: { aliases: ["zip"] } }, input, {
      contract: { extra_columns: "drop" },
    });
    expect(run.clean).toBe('{"user":{"email":"a"},"code":"1"}\n');
  });

  it("takes a column from whichever of its names each record has", async () => {
    const input = lines('{"name":"a"}', '{"full_name":"b"}', '{"Name":"c"}', '{"name":"d","Name":"e"}');
    const run = await jsonl({ name: { aliases: ["full_name"], required: true } }, input);
    expect(run.clean).toBe(lines('{"name":"a"}', '{"name":"b"}', '{"name":"c"}', '{"name":"d","Name":"e"}'));
  });

  it("fails a nested column whose parent is no object", async () => {
    const run = await jsonl(
      { "u.id": {} },
      lines('{"u":{"id":"a"}}', '{"u":"junk"}', '{"u":[{"id":"b"}]}', '{"u":null}'),
    );
    expect(run.reasonsByRow).toEqual({ 1: ["u.id.type"], 2: ["u.id.type"] });
  });

  it("is blocked if it has none of the columns", async () => {
    const run = await jsonl({ id: integer }, '{"data":[{"id":1},{"id":2}]}');
    expect(run.rule("schema.missing_columns")).toMatchObject({
      outcome: "failed",
      hint: expect.stringContaining("array"),
    });
  });

  it("quarantines a `json` column as JSON", async () => {
    const run = await jsonl({ j: { type: "json" }, n: integer }, '{"j":"hello","n":"x"}');
    expect(run.quarantine).toMatchObject([{ j: '"hello"' }]);
  });

  it("finds a key that only the last record has", async () => {
    const run = await jsonl({ late: integer }, `${'{"a":1}\n'.repeat(40)}{"late":true}\n`, { sizes: TINY });
    expect(run.quarantine).toMatchObject([{ _row: "40", _details: "late true is a JSON boolean, not an integer" }]);
  });

  it("keeps a quarantined value that has no column", async () => {
    const run = await jsonl({ "user.id": { required: true } }, lines('{"user":{"id":"a"}}', '{"user":7}'));
    expect(run.quarantine).toMatchObject([{ _raw: '{"user":7}' }]);
  });

  it("is made of delimited text, with each type's own spelling", async () => {
    const columns = { n: decimal, b: { type: "boolean" }, d: { type: "date" }, j: { type: "json" } };
    const input = lines("n,b,d,j,note", '1.50,Y,2026-01-31,"{""a"":\n  1}","x""y"', ",,,{,", "2,,,,");
    const run = await check(columns, input, { outFormat: "json" });
    expect(run.reasonsByRow).toEqual({ 1: ["j.type"] });
    expect(run.clean).toBe(
      lines(
        "[",
        '{"n":1.50,"b":true,"d":"2026-01-31","j":{"a":1},"note":"x\\"y"},',
        '{"n":2,"b":null,"d":null,"j":null,"note":null}',
        "]",
      ),
    );
  });
});

describe("a quarantine file", () => {
  it("gives its records back as they were, however they were guarded", async () => {
    const notes = ["=1+2", "'=1", "@a", "-3", "'plain", '+"a,b"'];
    const input = `note,n\n${notes.map((note) => `"${note.replaceAll('"', '""')}",0\n`).join("")}`;
    const first = await check({ note: {}, n: { ...integer, gt: 0 } }, input);
    expect(first.quarantine.map(({ note }) => note)).toEqual(["'=1+2", "''=1", "'@a", "-3", "'plain", `'+"a,b"`]);

    const contract = { checks: [{ name: "many", metric: "row_count", min: 100 }] };
    const again = await check({ note: {}, n: integer }, first.quarantineText, { contract, outFormat: "json" });
    expect(JSON.parse(again.clean).map(({ note }) => note)).toEqual(notes);
    expect([again.report.repair, again.rule("many").outcome]).toEqual([true, "skipped"]);
  });

  it("shows the bytes that do not decode", async () => {
    const run = await check({ city: {} }, Buffer.from("city\nMálaga\n", "latin1"));
    expect(run.quarantine).toMatchObject([{ _raw: String.raw`M\xE1laga` }]);
  });
});

describe("a record", () => {
  it("is not swallowed between two stray quotes", async () => {
    const run = await check(
      { id: {}, n: {}, s: {} },
      lines("id,n,s", '1,1,"Ann', "2,1,Bob", "3,1,Cy", '4,1,5 inch"', '5,1,"a\nb,c,d"'),
    );
    expect([run.report.rows.received, run.reasonsByRow]).toEqual([5, { 0: ["record.malformed"] }]);
  });

  it("may hold sentences on several lines, whose commas happen to be as many as a record's", async () => {
    const text = lines("id,note,b,c,d,e,f", '1,"Red, green, blue, black, white, grey\nand, pink",2,3,4,5,6');
    const run = await check({ id: {}, note: {} }, text);
    expect([run.report.rows.received, run.clean]).toEqual([1, text]);
  });

  it("is not taken for a title because a later line has more of the optional columns", async () => {
    const run = await check({ id: {}, note: { may_be_absent: true } }, lines("id,x", "1,a", "id,note", "4,d"));
    expect(run.report.rows.received).toBe(3);
  });
});

describe("a limit", () => {
  it.each([
    ["b.csv", `a\n1\n${"x".repeat(2 ** 24 + 9)}\n`, /b\.csv:3 .*16 MiB/],
    ["b.csv", `a${",b".repeat(10_000)}\n`, /columns than the limit of 10,000/],
    ["b.jsonl", `{}\n{"a":${"[".repeat(300)}\n`, /b\.jsonl:2 .*256 levels/],
  ])("refuses %s", (name, input, message) => expect(check({ a: {} }, input, { name })).rejects.toThrow(message));
});
