import { resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import picocolors from "picocolors";
import { describe, expect, it } from "vitest";
import { summarize } from "./summary.ts";

const FILES = { clean: "out/clean.csv", quarantine: "out/quarantine.csv", report: "out/report.json" };
const PLAIN_SOURCE = {
  format: "csv",
  encoding: "utf-8",
  delimiter: ",",
  title_lines: 0,
  blank_lines: 0,
  multiline_records: 0,
  matched: [],
  spellings: [],
};

function rule(id, more) {
  return { id, on_fail: "quarantine", outcome: "passed", failed_rows: 0, message: "", examples: [], ...more };
}

function failed(id, on_fail, failed_rows, more) {
  const examples = failed_rows > 0 ? [{ row: 5, line: 7, message: `example of ${id}` }] : [];
  return rule(id, { outcome: "failed", on_fail, failed_rows, examples, message: `message of ${id}`, ...more });
}

function summary({ source, files = FILES, colour = false, ...more } = {}) {
  const report = {
    dataset: "orders",
    status: "passed",
    rows: { received: 1200, clean: 1200, quarantined: 0, valid_percentage: 100 },
    checks: [rule("qty.type")],
    source: { ...PLAIN_SOURCE, ...source },
    ...more,
  };
  return summarize({ report, files: files ?? undefined }, picocolors.createColors(colour));
}

describe("the summary", () => {
  it("is short when all is well", () => {
    expect(summary()).toBe(`✔ orders: published
  1,200 received  ·  1,200 clean (100%)  ·  0 quarantined

  1 rule: 1 passed

  Clean       out/clean.csv
  Quarantine  out/quarantine.csv
  Report      out/report.json
`);
  });

  it("puts the worst failure first, and says that an earlier clean file stays", () => {
    const text = summary({
      status: "blocked",
      earlier_clean: "out/clean.csv",
      files: { ...FILES, clean: undefined },
      rows: { received: 1200, clean: 100, quarantined: 1100, valid_percentage: 8.3 },
      checks: [
        rule("total.min", { outcome: "error", on_fail: "block", message: "`total` is missing" }),
        failed("qty.max", "warn", 1150),
        failed("qty.gt", "quarantine", 1),
        failed("day.type", "quarantine", 1099, { hint: "Declare its `format`." }),
        failed("fresh", "block", 0, { description: "Orders arrive every night." }),
        rule("usual_volume", { outcome: "skipped" }),
        rule("qty.type"),
      ],
    });
    expect(text).toBe(`✖ orders: blocked, and nothing was published
  1,200 received  ·  100 clean (8.3%)  ·  1,100 quarantined

  ✖ fresh  blocks the batch
      Orders arrive every night.
      message of fresh
  ● day.type  quarantines 1,099 rows
      line 7: example of day.type
      Declare its \`format\`.
  ● qty.gt  quarantines 1 row
      line 7: example of qty.gt
  ▲ qty.max  warns of 1,150 rows
      line 7: example of qty.max
  ✖ total.min  could not run
      \`total\` is missing

  7 rules: 1 passed, 4 failed, 1 could not run, 1 skipped

  Clean       out/clean.csv is from an earlier run, left in place
  Quarantine  out/quarantine.csv
  Report      out/report.json
`);
  });

  it("says how a file was read when that was not plain", () => {
    const source = {
      columns: ["Sold On", "price", "total"],
      encoding: "utf-16le",
      delimiter: ";",
      title_lines: 3,
      blank_lines: 1,
      multiline_records: 2,
      matched: [{ column: "sold_on", header: "Sold On" }],
      spellings: [
        { column: "price", format: "1.234,56" },
        { column: "sold_on", format: "dd.MM.yyyy" },
        { column: "total", format: "1.234,56" },
      ],
    };
    expect(summary({ source })).toContain(`
  Read        as utf-16le
              with semicolons between fields
              skipping 3 lines above the header
              skipping 1 blank line
              with 2 records that span lines
              "Sold On" as \`sold_on\`
              \`price\` and \`total\` in the spelling 1.234,56
              \`sold_on\` in the spelling dd.MM.yyyy
  Clean `);
  });

  it("claims no publication in a dry run", () => {
    expect(summary({ files: null })).toMatch(/^✔ orders: would be published\n.*nothing was written\n$/s);
  });

  it("counts the failures that it has no room for", () => {
    const text = summary({ checks: Array.from({ length: 50 }, (_, i) => failed(`c${i}`, "warn", i + 1)) });
    expect(text).toContain("c49  warns of 50 rows");
    expect(text).toContain("… and 30 more");
  });

  it("shortens only the paths inside the current folder", () => {
    const text = summary({ files: { ...FILES, clean: resolve("in/clean.csv"), report: resolve("../report.json") } });
    expect(text).toContain("  in/clean.csv\n");
    expect(text).toContain(`  ${resolve("../report.json")}\n`);
  });

  it("shows control codes as text, wherever they are", () => {
    const odd = "\u001b[2J\r\n\u009b\u202e";
    const text = summary({
      dataset: odd,
      files: { ...FILES, clean: odd },
      source: { matched: [{ column: odd, header: "h" }] },
      checks: [failed(odd, "warn", 1, { hint: odd, description: odd }), failed("b", "warn", 0, { message: odd })],
    });
    expect(text.split("\\u001b[2J\\u000d\\u000a\\u009b\\u202e")).toHaveLength(9);
    expect(text).not.toContain("\u001b");
  });

  it("says the same with colour as without", () => {
    const checks = [failed("qty.gt", "quarantine", 1, { hint: "A hint." })];
    expect(summary({ checks, colour: true })).toContain("\u001b[33m");
    expect(stripVTControlCharacters(summary({ checks, colour: true }))).toBe(summary({ checks }));
  });
});
