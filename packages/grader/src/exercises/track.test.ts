import { describe, expect, it } from "vitest";
import { EXERCISES, examiner, exercise } from "../../test/track.ts";
import { dealPaper, scoreAnswers, verifyExercise } from "./index.ts";

const markMiss = (slug, wanted) =>
  examiner.mark(
    exercise(slug),
    exercise(slug).nearMisses.find(({ name }) => name === wanted),
  );

describe.each(EXERCISES)("$slug", (each) => {
  // A seed is three batches, histories or sets of days. `rowgate exercise verify --seeds 50` goes further.
  it("passes its solution, and fails its starter, near misses, flag everything and flag nothing", async () => {
    const { entries } = await verifyExercise(each, examiner, 4);
    expect(entries.filter(({ fault }) => fault)).toEqual([]);
    expect(entries.length).toBeGreaterThanOrEqual(6);
  });

  it("has a brief with the four parts", () => {
    expect(each.brief.match(/(?<=^## ).*/gm)).toEqual([
      "Why it matters",
      "A tiny example",
      "Your task",
      "What passing means",
    ]);
  });
});

describe("feedback", () => {
  it("names the idea that was missed, and shows rows that prove it", async () => {
    const { ideas, mistakes, f1 } = await examiner.mark(exercise("cross-field"), exercise("cross-field").starter);
    expect(f1).toBeCloseTo(160 / 180);
    expect(ideas).toEqual([expect.stringMatching(/^Compare columns with each other/)]);
    expect(mistakes).toHaveLength(3);
    for (const { record } of mistakes)
      expect(Math.abs(record.line_total - record.qty * record.unit_price)).toBeGreaterThan(0.015);
  });

  it("says why a good score is not enough", async () => {
    const { passed, f1, feedback } = await markMiss("cross-field", "wrong_total");
    expect([passed, f1 > 0.9, feedback[0]]).toEqual([
      false,
      true,
      "To pass, every row with `wrong_total` must be caught.",
    ]);
  });

  it("says that the cent of rounding is part of the lesson", async () => {
    const { passed, f1, feedback } = await markMiss("cross-field", "one_cent_off");
    expect([passed, f1 > 0.9, feedback[0]]).toEqual([
      false,
      true,
      "To pass, no row with `one_cent_off` may be flagged.",
    ]);
  });

  it.each([
    ["totals-only", ["A charge is filed under the wrong order (500 rows)"]],
    ["keys-only", ["A charge is for the wrong amount (500 rows)"]],
  ])("shows the reconciliation %s the one day that it cannot see", async (name, stories) => {
    const { days } = await markMiss("reconcile", name);
    expect(days.filter(({ right }) => !right).map(({ story }) => story)).toEqual(stories);
  });

  it.each([
    ["no-stage", "All or nothing"],
    ["drops-bad-rows", "Nothing is lost"],
    ["silent-failure", "Someone is told"],
    ["alerts-on-every-bad-row", "No false alarms"],
  ])("tells the pipeline %s that it missed just %j", async (name, requirement) => {
    expect((await markMiss("pipeline", name)).ideas.map((idea) => idea.split(".")[0])).toEqual([requirement]);
  });

  it("names the day whose verdict is wrong, and the rule behind it", async () => {
    const { days } = await markMiss("warn-quarantine-block", "blocks-on-any-id-rule");
    expect(days.filter(({ right }) => !right)).toMatchObject([
      {
        story: "A few orders have no id (500 rows)",
        expected: "quarantined",
        got: "blocked, as it failed `order_id.required`",
      },
    ]);
  });
});

describe("a submission that cannot run", () => {
  it.each([
    [
      "pipeline",
      "extract.rows: [stage]\nstage.rows: [check]\ncheck.clean: stage",
      "in a circle: stage → check → stage",
    ],
    ["pipeline", "check.claen: [publish]", "`check.claen` is not an output"],
    ["pipeline", "extract.rows: [extract]", "`extract` is not a step that takes a wire"],
    ["pipeline", "just words", "a design has a line for each output"],
    ["orders-contract", "dataset: o\ncolumns:\n  amount: { maximun: 1 }", "unknown key `maximun`"],
    ["dbt-tests", exercise("orders-contract").solution.source, "takes a dbt `schema.yml`"],
    ["dbt-tests", "fields: [{ name: order_id }]", "takes a dbt `schema.yml`"],
    ["orders-contract", "dataset: o\ncolumns:\n  amuont: {}", "amuont"],
    ["orders-contract", "dataset: o\nwith: { t: package.json }\ncolumns:\n  amount: { references: t.name }", "`t`"],
  ])("to %s says why: %j", async (slug, source, message) => {
    const { passed, errors } = await examiner.mark(exercise(slug), { kind: exercise(slug).starter.kind, source });
    expect(passed).toBe(false);
    expect(errors[0].message).toContain(message);
  });
});

it("does not grade the day after a column was renamed", async () => {
  const { task } = exercise("drifted-days");
  const paper = await dealPaper(task, "any");
  const days = paper.batch.trim().split("\n").map(JSON.parse);
  const renamed = days.findIndex(({ columns }) => !columns.includes("customer"));
  const passesWith = (...more) => {
    const rows = [...paper.truth.defects.map(({ row }) => row), ...more];
    return scoreAnswers(task, [{ paper, reasons: new Map(rows.map((row) => [row, []])) }]).passed;
  };
  expect([passesWith(), passesWith(renamed + 1), passesWith(renamed - 1)]).toEqual([true, true, false]);
});
