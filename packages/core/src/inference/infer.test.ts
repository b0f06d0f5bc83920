import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { encode } from "../bytes.ts";
import { parseContract } from "../contract/load.ts";
import { gateBytes } from "../engine/in-memory.ts";
import { inferBytes } from "./in-memory.ts";

/** A file whose columns are each a function of the row's index. */
function table(rows, columns) {
  const line = (row) => Object.values(columns).map((cell) => JSON.stringify(String(cell(row))));
  return [Object.keys(columns), ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
}

async function infer(text, name = "batch.csv", options = {}) {
  const inference = await inferBytes(encode(text), name, options);
  const contract = parseContract(inference.contract, "contract");
  const { report } = await gateBytes(encode(text), { contract, name });
  const flagged = Object.fromEntries(
    inference.rules.filter((rule) => rule.flagged).map((rule) => [rule.id, rule.flagged]),
  );
  return {
    ...inference,
    ...parse(inference.contract),
    names: contract.columns.map(({ name }) => name),
    report,
    flagged,
  };
}

const one = async (name, cell, rows = 1000) => (await infer(table(rows, { n: String, [name]: cell }))).columns[name];
const scatter = (row, size) => ((row * 2654435761) >>> 7) % size;

describe("a proposal", () => {
  it.each([
    [
      "names that YAML would read otherwise",
      "a.csv",
      'null,1,"a: b",__proto__,#x\nq,2,r,s,t\n',
      ["null", "1", "a: b", "__proto__", "#x"],
    ],
    ["a title above the header", "b.csv", "Stock report\n\nsku;qty\nA;1\n", ["sku", "qty"]],
    ["a title that a spreadsheet padded", "g.csv", "Stock,,\n,,\nsku,qty,bin\nA,1,x\n", ["sku", "qty", "bin"]],
    ["names that differ only in case", "???.csv", "id,Qty,qty\n0,1,2\n", ["id"]],
    ["a column with no name", "d.csv", ",qty\n0,2\n", ["qty"]],
    ["a line end in a name", "d.csv", 'id,"net\nweight"\n0,2\n', ["id", "net\nweight"]],
    ["nested keys", "e.jsonl", '{"id":1,"user":{"name":"A"}}\n', ["id", "user"]],
    [
      "JSON values of every kind",
      "e.jsonl",
      '{"a":1,"b":"7"}\n{"a":"x","b":"8"}\n{"a":true,"c":null}\n',
      ["a", "b", "c"],
    ],
    ["more than its sample", "h.csv", `n,name\n${'1,"Zoë,\nA"\n'.repeat(50_000)}`, ["n", "name"]],
    ["a long JSON array", "i.json", `[${'{"n":100000000},'.repeat(50_000)}{"n":1}]\n`, ["n"]],
    ["one column", "f.csv", "id\n1\n2\n", ["id"]],
  ])("is passed by its own file, given %s", async (_, name, text, names) => {
    const proposal = await infer(text, name);
    expect(proposal.names).toEqual(names);
    expect(proposal.report.status).toBe("passed");
  });

  it.each([
    ["", "no columns"],
    ["1,2.5\n3,4.5\n", "no names"],
  ])("is refused for %j", async (text, message) => {
    await expect(infer(text)).rejects.toThrow(message);
  });

  it("allows no batch that is mostly misread", async () => {
    const { names, warnings, report } = await infer(`day,ppm\n1,315\n${"1,315.7,0\n".repeat(50)}`);
    expect(names).toEqual(["day", "ppm"]);
    expect(warnings).toEqual([expect.stringContaining("50 records could not be read")]);
    expect(report.status).toBe("blocked");
  });

  it("takes no record for the header because it has a stray separator", async () => {
    const { names, report } = await infer(`name,town\n${"Ann,Ulm\n".repeat(20)}Lee, Bo,Bonn\nCy,Jena\n`);
    expect(names).toEqual(["name", "town"]);
    expect(report.rows).toMatchObject({ received: 22, quarantined: 1 });
  });

  it("says each rule's evidence, and how many rows it flags", async () => {
    const { contract } = await infer(table(1000, { amount: (row) => (row % 100 === 0 ? -500 : row + 1) }));
    expect(contract).toContain("min: 0 # 99% are 0 or more; flags 10 rows\n");
  });

  it("drops a rule that the rows outside its sample contradict", async () => {
    const proposal = await infer(table(200_000, { size: (row) => (row % 3125 === 1500 ? 1e6 : row % 7) }));
    expect(proposal.columns.size.max ?? Number.POSITIVE_INFINITY).toBeGreaterThan(1e6);
  });
});

describe("types", () => {
  it.each([
    ["n2", (row) => (row % 50 ? row : "x"), { type: "integer" }],
    ["price", String, { type: "decimal" }],
    ["total", (row) => (row * 7).toLocaleString("en"), { type: "decimal", format: "1,234.56" }],
    ["weight", (row) => (row * 1.25).toLocaleString("de"), { type: "decimal", format: "1.234,56" }],
    ["fee", (row) => `$${row}.50`, { type: "decimal", format: "$1,234.56" }],
    ["branch", (row) => String(row).padStart(4, "0"), { type: "string", pattern: "\\d{4}" }],
    ["zip", (row) => 10_000 + (row % 500), { type: "string", pattern: "\\d{5}" }],
    ["active", (row) => (row % 3 ? "yes" : "no"), { type: "boolean" }],
    ["sex", (row) => (row % 3 ? "F" : "M"), { type: "string", values: ["F", "M"] }],
    ["sold", (row) => `${1 + (row % 28)}/3/2026`, { type: "date", format: "d/M/yyyy" }],
    ["ambiguous", (row) => `0${1 + (row % 9)}/10/2026`, { type: "string" }],
    ["seen", (row) => new Date(row * 1e7).toISOString(), { type: "timestamp" }],
    ["contact", (row) => `a${row % 9}@example.com`, { format: "email", pii: true }],
  ])("are found for %s", async (name, cell, expected) => {
    expect(await one(name, cell, 400)).toMatchObject(expected);
  });

  it("take a marker for a missing value only where it can be nothing else", async () => {
    const columns = { score: (row) => (row % 4 ? row : "-"), note: (row) => (row % 2 ? "N/A" : `n${row}`) };
    const proposal = await infer(table(100, { ...columns, country: (row) => ["NA", "DE", "FR"][row % 3] }));
    expect(proposal.missing_values).toEqual(["-", "N/A"]);
    expect(proposal.columns.score.type).toBe("integer");
  });
});

describe("dirt is not learned", () => {
  it("in a closed set", async () => {
    const status = (row) => (row % 200 === 0 ? "payd" : row % 333 === 1 ? "lost" : ["paid", "open"][row % 2]);
    expect((await one("status", status)).values.toSorted()).toEqual(["open", "paid"]);
  });

  it("in a closed set with one stranger that keeps coming", async () => {
    expect((await one("status", (row) => (row % 250 ? ["paid", "open"][row % 2] : "lost"))).values).toHaveLength(2);
  });

  it("in a key", async () => {
    const { flagged } = await infer(table(1000, { id: (row) => (row < 5 ? "" : row < 8 ? "A-500" : `A-${row}`) }));
    expect(flagged).toEqual({ "id.required": 5, "id.unique": 4 });
  });

  it("in a range", async () => {
    expect((await one("weight", (row) => (row % 400 === 7 ? 99_999 : row % 90))).max).toBe(1000);
  });

  it("in a sum, a dependency or an order of dates", async () => {
    const day = (number) => new Date(number * 864e5).toISOString().slice(0, 10);
    const proposal = await infer(
      table(600, {
        zip: (row) => 10_000 + (row % 40),
        city: (row) => (row % 101 === 0 ? "Nowhere" : `Town ${"abcdefghijklmnopqrst"[row % 20]}`),
        "net weight": (row) => 50 + scatter(row, 500),
        case: (row) => 5 + (row % 13),
        gross: (row) => 55 + scatter(row, 500) + (row % 13) + (row % 150 === 3 ? 1 : 0),
        ordered: (row) => day(row),
        shipped: (row) => day(row + (row === 9 ? -3 : row % 5)),
      }),
    );
    expect(proposal.flagged).toEqual({ "city.determined_by": 6, gross_matches: 4, shipped_in_order: 1 });
    expect(proposal.checks[0].expect).toBe('gross = "net weight" + "case"');
  });
});

describe("good rows are not taken for dirt", () => {
  it.each([
    [
      "a long tail",
      "country",
      (row) =>
        row % 30
          ? ["United States", "Canada"][row % 2]
          : ["Peru", "Japan", "Kenya", "Norway", "Fiji", "Chile", "Ghana", "Laos"][(row / 30) % 8],
    ],
    ["a quantity that crosses zero", "reading", (row) => (row - 20) / 10],
    ["a few gaps in an optional column", "rating", (row) => (row % 200 ? row % 5 : "")],
    ["two shapes of code", "part", (row) => (row % 20 ? `A-${row}` : `${row}X`)],
  ])("in %s", async (_, name, cell) => {
    expect((await infer(table(1000, { n: String, [name]: cell }))).flagged).toEqual({});
  });

  it("in a reference that seldom repeats, or in two towns of one name", async () => {
    const state = (row) => (row % 500 === 0 ? "ME" : ["OR", "TX", "NY", "CA", "WA"][row % 5]);
    const { columns } = await infer(
      table(1000, {
        id: String,
        customer_id: (row) => row * 3,
        city: (row) => "abcdefghijklmnopqrst"[row % 20],
        state,
      }),
    );
    expect(columns.customer_id.unique).toBeUndefined();
    expect(columns.state.determined_by).toBeUndefined();
  });
});

describe("a model's suggestions", () => {
  const text = table(100, {
    email: (row) => `ann${row}@example.com`,
    price: (row) => 10 + row,
    discount: (row) => row % 7,
  });
  const advised = (reply) => infer(text, "sales.csv", { adviser: async () => reply });

  it("are kept only if a contract can hold them and the data fits", async () => {
    const reply = JSON.stringify([
      { column: "discount", name: "within_price", expect: "discount <= price", why: "else\nsql: select 1" },
      { column: "price", key: "lt", value: 20, why: "too tight" },
      { column: "price", key: "pattern", value: "\\d+", why: "not for numbers" },
      { column: "price", key: "min", value: 11, why: "it has one" },
      { column: "cost", key: "required", value: true, why: "no such column" },
      { column: "price", name: "query", sql: "select 1", why: "never" },
    ]);
    const { checks, columns, contract } = await advised({ reply: `\`\`\`json\n${reply}\n\`\`\`` });
    expect(checks).toEqual([{ name: "within_price", expect: "discount <= price" }]);
    expect(columns).toEqual((await infer(text)).columns);
    expect(contract).toContain("Of a model's 6 suggestions, 1 fitted the data.");
  });

  it.each([
    [{ fault: "is rate-limited" }, "The model is rate-limited, so it added no rule."],
    [{ reply: "Gladly!" }, "The model did not answer with a list of rules, so it added no rule."],
  ])("are done without, given %j", async (reply, warning) => {
    expect((await advised(reply)).warnings).toEqual([warning]);
  });
});

it.each([
  ["pickup_latitude", (row) => 40 + row / 1000, { min: -90, max: 90 }],
  ["lng", (row) => -74 + row / 1000, { min: -180, max: 180 }],
  ["age", (row) => (row === 7 ? 200 : 18 + (row % 60)), { min: 0, max: 130 }],
  ["rating", (row) => 1 + (row % 5), { min: 0, max: 5 }],
  ["imdb_rating", (row) => (10 + (row % 84)) / 10, { min: 0, max: 10 }],
  ["age", (row) => row % 900, { min: 0, max: 10_000 }],
])("gives %s the ends of its own scale, if its values keep to one", async (name, cell, ends) => {
  expect(await one(name, cell)).toMatchObject(ends);
});

it("takes a zip code that spans two counties for no broken dependency, and a stray county for one", async () => {
  const zip = (row) => 10_000 + Math.floor(row / 10);
  const county = (number) => `County ${number % 100}`;
  const ruleOf = async (other) => {
    const cell = (row) => county(other(row) ?? Math.floor(row / 50));
    return (await infer(table(5000, { zip, county: cell }))).columns.county.determined_by;
  };
  expect(await ruleOf((row) => (row % 150 < 2 ? Math.floor(row / 50) + 1 : undefined))).toBeUndefined();
  expect(await ruleOf((row) => (row % 75 === 0 ? scatter(row, 100) : undefined))).toBe("zip");
});

it("marks a JSON object as personal by the keys inside it", async () => {
  const { columns } = await infer('{"buyer":{"emailAddress":"a@b.co"},"box":{"size":2}}\n', "a.jsonl");
  expect([columns.buyer.pii, columns.box.pii]).toEqual([true, undefined]);
});

it.each([
  ["verified", "unverified", 100],
  ["active", "inactive", 20],
  ["inbound", "outbound", 10],
  ["Tier II", "Tier III", 30],
])("takes the rare opposite of %s, %s, for no slip", async (usual, rare, oneIn) => {
  expect((await one("state", (row) => (row % oneIn === 0 ? rare : usual))).values).toEqual([usual, rare]);
});

it("keeps a rare `other` in a set", async () => {
  const { values } = await one("sex", (row) => (row % 300 === 0 ? "other" : ["female", "male"][row % 2]));
  expect(values.toSorted()).toEqual(["female", "male", "other"]);
});

it("gives no ceiling to a counter, and no range to the number of a kind", async () => {
  expect((await one("seq", (row) => row * 3)).max).toBeUndefined();
  expect(await one("http_status", (row) => [200, 404][row % 2])).toEqual({ type: "integer", required: true });
});

it("numbers the columns of a file whose header fits no record", async () => {
  const { names, report, warnings } = await infer(`day,level\n${"1,2.5,3\n".repeat(40)}`);
  expect([names, report.status, report.rows.clean]).toEqual([["column_1", "column_2", "column_3"], "quarantined", 40]);
  expect(warnings).toEqual([expect.stringContaining("another number of fields")]);
});

it("finds a set in a small batch whose rarest value comes twice", async () => {
  const { values } = await one("status", (row) => (row < 2 ? "returned" : row < 20 ? "placed" : "completed"), 99);
  expect(values).toEqual(["completed", "placed", "returned"]);
});
