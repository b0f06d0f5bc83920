import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gateBytes, parseContract } from "@rowgate/core";
import { generateBatch } from "@rowgate/datagen";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { parseFlagged } from "../files/flagged.ts";
import { gradeRows } from "../grade.ts";
import { commandValidator } from "./command.ts";
import { gradeValidator } from "./trial.ts";

/** The gate as a validator, with the batch's contract after `edit`. */
const gate =
  (edit = (text) => text) =>
  async ({ batch, name, rows, contract }) => {
    const { quarantine } = await gateBytes(Buffer.from(batch), { contract: parseContract(edit(contract), "c"), name });
    return parseFlagged(Buffer.from(quarantine).toString(), "quarantine.csv", rows);
  };

describe("a trial on payments", () => {
  it("gives the full contract 1.0", async () => {
    const trial = await gradeValidator("payments", gate(), { seed: 1 });
    expect(trial).toMatchObject({ passed: true, f1: 1, rows: 10_000, spread: { min: 1, max: 1, stddev: 0 } });
  });

  it("fails the same without its cross-field rule, at between 0.87 and 0.90", async () => {
    const trial = await gradeValidator(
      "payments",
      gate((text) => text.split("checks:")[0]),
      { seed: 1, batches: 30 },
    );
    expect(trial.spread.min).toBeGreaterThan(0.87);
    expect(trial.spread.max).toBeLessThan(0.9);
    expect(trial).toMatchObject({ passed: false, precision: 1, feedback: [expect.stringContaining("`wrong_total`")] });
  });
});

describe("a trial", () => {
  it.each(['"{folder}/batch.csv"', "'{folder}/batch.csv'", "{folder}/batch.csv", '"{batch}"'])(
    "fills in %s when the temporary folder has an awkward name",
    async (path) => {
      const folder = mkdtempSync(join(tmpdir(), "it's $here "));
      vi.stubEnv("TMPDIR", folder);
      onTestFinished(() => {
        vi.unstubAllEnvs();
        rmSync(folder, { recursive: true });
      });
      const validator = commandValidator(`test -f ${path} && echo row`);
      expect(await gradeValidator("orders", validator, { rows: 10, batches: 1 })).toMatchObject({ flagged: 0 });
    },
  );

  it("says when a command that does not name `{flagged}` prints nothing", async () => {
    const silent = commandValidator('node -e "" {batch}');
    await expect(gradeValidator("orders", silent, { rows: 10 })).rejects.toThrow("the command printed nothing");
  });

  it("shows a validator fresh batches, with neither truth nor seed", async () => {
    const shown = [];
    const spy = (challenge) => {
      shown.push(challenge);
      return [];
    };
    const { batches } = await gradeValidator("orders", spy, { batches: 3, rows: 50 });
    expect(new Set(shown.map(({ batch }) => batch)).size).toBe(3);
    expect(Object.keys(shown[0]).sort()).toEqual(["batch", "companions", "contract", "format", "name", "rows"]);
    expect(JSON.stringify(shown)).not.toContain(batches[0].seed.slice(0, 32));
  });

  it("gives the spread, and feedback on the worst batch, which its seed makes again", async () => {
    const { truth } = await generateBatch("orders", { seed: "s-1" });
    const memorized = truth.defects.map(({ row }) => row);
    const trial = await gradeValidator("orders", () => memorized, { seed: "s", batches: 2 });
    const again = await generateBatch("orders", { seed: trial.batches[trial.worst].seed });
    const { f1, feedback } = gradeRows(memorized, again.truth);
    expect(trial).toMatchObject({ passed: false, worst: 1, feedback, spread: { min: f1, max: 1 } });
    expect(trial.spread.stddev).toBeCloseTo((1 - f1) / Math.SQRT2);
  });
});
