import { describe, expect, it } from "vitest";
import { encode } from "../bytes.ts";
import { parseContract } from "../contract/load.ts";
import { gateBytes } from "../engine/in-memory.ts";
import { batchOf } from "../monitors/batch.ts";

const csv = (rows, cells = "1,10") => `qty,price\n${`${cells}\n`.repeat(rows)}`;

/** A dataset with a history of its own. `day` is of February 2025, and by default the next. */
function dataset(keys) {
  const columns = "columns: { qty: { type: integer, min: 0 }, price: { type: decimal } }\nmax_quarantined: 100%";
  const batches = [];
  return async (text, { day = batches.length + 1, using = keys, history = async () => batches } = {}) => {
    const contract = parseContract(`dataset: t\n${columns}\n${using}`, "t.yaml");
    const at = new Date(Date.UTC(2025, 1, day, 6));
    const { report } = await gateBytes(encode(text), { contract, name: "t.csv", at, history });
    batches.push(batchOf(report));
    batches.sort((a, b) => a.at - b.at);
    return { ...report, check: (id) => report.checks.find((check) => check.id === id) };
  };
}

async function afterAWeek(keys) {
  const run = dataset(keys);
  for (let day = 0; day < 7; day++) await run(csv(200));
  return run;
}

describe("monitors", () => {
  it("shows a finding, and leaves the status alone", async () => {
    const report = await (await afterAWeek(""))(csv(20));
    expect(report).toMatchObject({ status: "passed", published: true, monitors: [{ signal: "volume", observed: 20 }] });
    expect(report.check("monitor.volume")).toBeUndefined();
  });

  it.each([
    ["volume", csv(20)],
    ["null_rate", csv(200, "1,")],
    ["distribution", csv(200, "1,1000")],
    ["schema", csv(200, "1,10,x").replace("price", "price,note")],
  ])("lets a contract harden %s", async (signal, text) => {
    const run = await afterAWeek(`monitors: { ${signal}: block }`);
    expect((await run(csv(200))).check(`monitor.${signal}`).outcome).toBe("passed");
    const blocked = await run(text);
    expect(blocked).toMatchObject({ status: "blocked", published: false, monitors: [{ signal }] });
    expect(blocked.check(`monitor.${signal}`)).toMatchObject({
      outcome: "failed",
      message: blocked.monitors[0].message,
    });
    const warned = await (await afterAWeek(`monitors: { ${signal}: warn }`))(text);
    expect(warned).toMatchObject({ status: "warned", published: true });
  });

  it("warns of a batch that comes late, if freshness is hardened", async () => {
    const run = dataset("sla: { every: 1d }\nmonitors: { freshness: warn }");
    const reports = [await run(csv(5)), await run(csv(5)), await run(csv(5), { day: 5 })];
    expect(reports.map(({ status }) => status)).toEqual(["passed", "passed", "warned"]);
    expect(reports[2].monitors).toEqual([]);
  });

  it("skips a hardened monitor in a run with no history", async () => {
    const report = await dataset("monitors: { volume: block }")(csv(5), { history: async () => undefined });
    expect([report.monitors, report.check("monitor.volume").outcome]).toEqual([undefined, "skipped"]);
  });

  it("does not ask for history in a repair", async () => {
    const mended = "_row,_line,_reasons,_details,qty,price,_raw\n0,2,qty.min,,1,10,\n";
    const history = () => Promise.reject(new Error("away"));
    const report = await dataset("monitors: { volume: block }")(mended, { history });
    expect([report.repair, report.monitors, report.status]).toEqual([true, undefined, "passed"]);
  });
});

describe("vs_average", () => {
  const usual = (metric, more = "") =>
    `checks: [{ name: c, metric: ${metric}, vs_average: 3, min: 50%, max: 200%${more} }]`;
  async function checksOf(keys, texts) {
    const [run, checks] = [dataset(keys), []];
    for (const text of texts) checks.push((await run(text)).check("c"));
    return checks;
  }
  const outcomesOf = async (keys, texts) => (await checksOf(keys, texts)).map(({ outcome }) => outcome).join(" ");

  it("is skipped until enough batches are published, and leaves blocked ones out of the average", async () => {
    const texts = [10, 20, 30, 9, 9, 41, 10].map((rows) => csv(rows));
    const checks = await checksOf(usual("row_count"), texts);
    expect(checks.map(({ outcome }) => outcome).join(" ")).toBe("skipped skipped skipped failed failed failed passed");
    expect(checks.slice(2, 4).map(({ message }) => message)).toEqual([
      "row_count is 30, and its average needs 3 published batches, with 2 so far",
      "row_count is 9, 45% of an average of 20 over the last 3 published batches; the minimum is 50%",
    ]);
  });

  it.each([
    ["sum(price)", "1,0.1", "1,0.2", "1,0.21"],
    ["mean(price)", "1,-10", "1,-5", "1,-4"],
    ["null_rate(price)", "1,10", "1,10", "1,"],
  ])("holds %s to its bounds exactly", async (metric, before, atBound, beyond) => {
    const texts = [before, before, before, beyond, atBound].map((cells) => csv(3, cells));
    expect(await outcomesOf(usual(metric), texts)).toBe("skipped skipped skipped failed passed");
  });

  it.each(["row_count", "sum(price)"])("measures %s over the clean rows", async (metric) => {
    const mixed = (clean) => `${csv(clean)}${"-1,10\n".repeat(50 - clean)}`;
    const outcomes = await outcomesOf(usual(metric, ", over: clean"), [10, 10, 10, 4, 10].map(mixed));
    expect(outcomes).toBe("skipped skipped skipped failed passed");
  });

  it("uses batches from before the check was written, and none later than its own", async () => {
    const run = await afterAWeek("");
    const using = usual("sum(price)");
    expect((await run(csv(20), { using })).check("c").outcome).toBe("failed");
    expect((await run(csv(20), { using, day: 0 })).check("c").outcome).toBe("skipped");
  });
});
