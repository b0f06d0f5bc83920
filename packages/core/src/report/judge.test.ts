import { describe, expect, it } from "vitest";
import { check, lines } from "../engine/gate.fixture.ts";

const integer = { type: "integer" };

describe("a metric", () => {
  const input = lines("id,n", "a,2", "b,4.0", "c,4", "d,", "e,-10", "f,x", "too,many,fields");
  const measure = async (metric, more) => {
    const contract = { checks: [{ name: "m", metric, max: 1, ...more }] };
    return (await check({ id: {}, n: { type: "decimal", min: 0 } }, input, { contract })).rule("m");
  };

  it.each([
    ["row_count", 6, 4],
    ["null_count(n)", 1, 1],
    ["null_rate(n)", expect.closeTo(1 / 6), 0.25],
    ["distinct_count(n)", 3, 2],
    ["min(n)", -10, 2],
    ["max(n)", 4, 4],
    ["sum(n)", 0, 10],
    ["mean(n)", 0, expect.closeTo(10 / 3)],
    ["stddev(n)", expect.closeTo(Math.sqrt(136 / 3)), expect.closeTo(Math.sqrt(4 / 3))],
  ])("%s sees every well-formed record, or only the clean ones", async (metric, received, clean) => {
    expect((await measure(metric)).observed).toEqual(received);
    expect((await measure(metric, { over: "clean" })).observed).toEqual(clean);
  });

  it("says which bound it broke", async () => {
    expect(await measure("max(n)")).toMatchObject({
      outcome: "failed",
      message: "max(n) is 4.0, above the maximum of 1",
    });
  });

  it("fails when it has no value", async () => {
    const run = await check({ id: {}, n: integer }, "id,n\na,\n", {
      contract: { checks: [{ name: "m", metric: "mean(n)", min: 0 }] },
    });
    expect([run.rule("m").outcome, run.report.status]).toEqual(["failed", "blocked"]);
  });

  it("does not count a copy among the clean rows", async () => {
    const contract = { checks: [{ name: "m", metric: "sum(n)", over: "clean", min: 0 }] };
    expect(
      (await check({ n: { ...integer, unique: "keep_first" } }, "n\n5\n5\n1\n", { contract })).rule("m").observed,
    ).toBe(6);
  });
});

describe("a column that the source lacks", () => {
  it("blocks, and its rules do not pass", async () => {
    const run = await check({ id: {}, amount: { ...integer, min: 0 } }, "id,amonut\n1,2\n");
    expect(run.rule("schema.missing_columns").message).toBe(
      'the source lacks `amount` (the nearest header is "amonut")',
    );
    expect([run.rule("amount.min").outcome, run.report.published, run.clean]).toEqual(["error", false, ""]);
  });

  it("has its rules skipped if it may be absent, and is still in the output", async () => {
    const run = await check({ id: {}, note: { required: true, may_be_absent: true } }, "id\n1\n");
    expect([run.rule("note.required").outcome, run.report.status, run.clean]).toEqual([
      "skipped",
      "passed",
      "id,note\n1,\n",
    ]);
  });
});

it("runs a check that reads an absent column beside others", async () => {
  const contract = { checks: [{ name: "key", unique: ["a", "b"] }] };
  expect((await check({ a: { may_be_absent: true }, b: {} }, "b\nx\nx\n", { contract })).rule("key").failed_rows).toBe(
    2,
  );
});

it.each([{ type: "json" }, {}])("keeps a pii value out of the report when the column around it is %j", async (user) => {
  const input = '{"user":{"email":"secret"},"id":{"email":"secret"}}';
  const { report } = await check({ user, "user.email": { pii: true }, id: {} }, input, { name: "b.jsonl" });
  expect(JSON.stringify(report)).not.toContain("secret");
});

it.each([
  ["keep", "passed", "id,x\n1,2\n"],
  ["warn", "warned", "id,x\n1,2\n"],
  ["drop", "passed", "id\n1\n"],
  ["block", "blocked", ""],
])("extra_columns: %s gives %s", async (extra_columns, status, clean) => {
  const run = await check({ id: {} }, "x,id\n2,1\n", { contract: { extra_columns } });
  expect([run.report.status, run.clean]).toEqual([status, clean]);
});

describe("a pii value", () => {
  const columns = {
    email: { pii: true, unique: true, format: "email" },
    pay: { ...integer, pii: true, max: 1 },
    ok: {},
  };
  const contract = {
    derive: { loud: "upper(email)", twice: "pay * 2" },
    checks: [
      { name: "row", expect: "email = ok" },
      { name: "most", metric: "max(twice)", max: 1, on_fail: "warn" },
    ],
  };

  it.each([
    ["a cell", lines("email,pay,ok", "secret,7777777,a", "secret,secret,a", "secret,7777777")],
    ["a column under another name", lines("mail,pay,ok", "secret,7777777,a")],
    ["a first record that has a column's name in it", lines("secret,7777777,ok", "secret,7777777,a")],
    ["a file with no header", lines("secret,7777777,a", "secret,7777777,a")],
  ])("in %s reaches the quarantine or nothing, never the report", async (_, input) => {
    const { report } = await check(columns, input, { contract });
    expect(JSON.stringify(report)).not.toMatch(/secret|7777777|15555554/i);
  });
});

it("never rounds a batch with a bad row up to 100% valid", async () => {
  const run = await check({ n: integer }, `n\nx\n${"1\n".repeat(5000)}`);
  expect(run.report.rows.valid_percentage).toBe(99.9);
});

it.each([
  ["date", ["2020-01-01", "2099-01-01"], "failed", "is 2020-01-01,"],
  ["date", ["2099-01-01", "2026-01-22", "2020-01-01"], "passed", "is 2026-01-22,"],
  ["timestamp", ["2026-01-01 10:00:00.25", "9999-12-31"], "failed", "is 2026-01-01T10:00:00.25"],
  ["timestamp", ["2020-01-01", "2026-01-23 14:00:00"], "passed", "after the batch's time"],
  ["date", ["2099-01-01"], "failed", "every t is more than a day after"],
])("tells freshness by no %s far in the future, among %j", async (type, times, outcome, message) => {
  const contract = { checks: [{ name: "fresh", freshness: "t", max_age: "2d" }] };
  const run = await check({ t: { type } }, lines("t", ...times), { contract, at: "2026-01-23T00:00:00Z" });
  expect(run.rule("fresh")).toMatchObject({ outcome, message: expect.stringContaining(message) });
});
