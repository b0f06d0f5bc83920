import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { gradeFile } from "./grade-file.ts";

const TRUTH = { format: 1, rows: 20, defects: [{ row: 17, kind: "duplicate", column: "order_id" }] };

function grade(files) {
  const folder = mkdtempSync(join(tmpdir(), "rowgate-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = {};
  for (const [name, content] of Object.entries({ flagged: "row\n17\n", truth: TRUTH, ...files })) {
    paths[name] = join(folder, name);
    if (content === undefined) continue;
    writeFileSync(
      paths[name],
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
    );
  }
  return gradeFile(paths.flagged, { truth: paths.truth, report: paths.report });
}

describe("gradeFile", () => {
  it("needs only rows and defects in the truth, and passes over byte order marks", async () => {
    const files = { flagged: "\uFEFFrow\n17\n", truth: `\uFEFF${JSON.stringify(TRUTH)}` };
    expect(await grade(files)).toMatchObject({ f1: 1, passed: true });
  });

  it("checks a report's claims, and the gate's own report", async () => {
    expect((await grade({ report: { rows: 20, flagged: 1, f1: 1, tool: "mine" } })).passed).toBe(true);
    expect(await grade({ report: { rows: { received: 20, quarantined: 2 } } })).toMatchObject({
      passed: false,
      feedback: ["The report claims that `flagged` is 2, but it is 1."],
    });
  });

  it.each([
    [{ flagged: undefined }, "flagged  there is no such file"],
    [{ flagged: Buffer.from("\uFEFFrow\n17\n", "utf16le") }, "it may be UTF-16"],
    [{ truth: "" }, "truth  the file is empty"],
    [{ truth: "row\n17\n" }, "truth  this is not JSON"],
    [{ truth: '{"format": 1, "ro' }, "the JSON is broken"],
    [{ truth: [17] }, "not a JSON object"],
    [{ truth: { ...TRUTH, format: 2 } }, "has format 2, and this version of Rowgate reads format 1"],
    [{ truth: { bad_rows: [17] } }, "it has no `format`"],
    [{ truth: { format: 1, batches: [], incidents: [] } }, "the truth of a history"],
    [{ truth: { format: 1, checks: [] } }, "a run's report"],
    [{ truth: { ...TRUTH, defects: [{ row: "17", kind: "odd" }] } }, "`defects.0.row` is missing, or"],
    [{ truth: { ...TRUTH, rows: 17 } }, "a defect in row 17, but only 17 rows"],
    [{ report: { f1: "high" } }, "`f1` is not a number"],
    [{ report: { score: 1 } }, "claims nothing"],
  ])("names the cause with %j", async (files, message) => {
    await expect(grade(files)).rejects.toThrow(message);
  });
});
