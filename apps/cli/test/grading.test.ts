import { existsSync, readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";

const PYTHON = process.env.PEERS_PYTHON ?? "python3";
const TIME = /\d+\.\d\d s/g;

describe("the manual", () => {
  it.each(["docs/generating.md", "docs/grading.md"])("shows what the commands of %s print", (page) => {
    const { shell } = withExamples();
    const steps = commandsOf(page);
    expect(steps).not.toHaveLength(0);
    for (const { command, output } of steps) {
      expect(shell(`exec 2>&1; ${command}`).stdout.replace(TIME, ""), command).toBe(output.replace(TIME, ""));
    }
  });
});

describe("rowgate generate", () => {
  it.each(["tickets", "shop --days 20 --rows 40", "examples/orders/contract.yaml"])(
    "gives the same bytes for %s in any locale and time zone",
    (what) => {
      const { shell, contents } = withExamples();
      const generate = `rowgate generate ${what} --seed 340282366920938463463374607431768211455 --out`;
      expect(shell(`TZ=UTC ${generate} a && TZ=Pacific/Kiritimati LC_ALL=tr_TR.UTF-8 ${generate} b`).status).toBe(0);
      expect(contents("b")).toEqual(contents("a"));
    },
  );

  it.each(["shop", "tickets", "examples/orders/contract.yaml"])(
    "writes a batch of %s that its contract gates",
    (what) => {
      const run = withExamples().shell(`set -e
      rowgate generate ${what} --out data >&2
      rowgate check data/batch.* -c data/contract.yaml --out out >&2
      rowgate grade out/quarantine.csv --truth data/truth.json --report out/report.json --json`);
      expect(run.status, run.stderr).toBe(0);
      expect(JSON.parse(run.stdout)).toMatchObject({ f1: 1, passed: true, feedback: [] });
    },
  );

  it.each([
    ["order", "Use `orders`, `payments`, `tickets`, `shop` or `signups`"],
    ["absent.yaml", "absent.yaml"],
    ["orders --rows 0", "Give a whole number from 1"],
    ["orders --end 2026-01-01", "Give `--days` too"],
    ["orders --days 3 --end 2026-02-30", "is not a date"],
    ["orders --out file/data", "cannot write the output"],
  ])("refuses `%s`", (args, message) => {
    const run = scratch({ file: "" }).shell(`rowgate generate ${args}`);
    expect(run).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });
});

describe("rowgate grade", () => {
  const FILES = {
    "truth.json": JSON.stringify({ format: 1, rows: 9, defects: [1, 2].map((row) => ({ row, kind: "odd\u001b[2J" })) }),
    "all.csv": "row\n1\n2\n",
    "half.csv": "row\n1\n",
    "boast.json": '{"f1": 1}',
  };

  it.each([
    ["all.csv --truth truth.json", 0, "passed: F1 1.000"],
    ["<(cat all.csv) --truth truth.json", 0, "passed"],
    ["half.csv --truth truth.json", 1, "failed: F1 0.667, below 0.9"],
    ["half.csv --truth truth.json --min-f1 0.6", 0, "odd\\u001b[2J"],
    ["half.csv --truth truth.json --min-f1 0.6 --report boast.json", 1, "claims that `f1` is 1, but it is 0.667"],
    ["truth.json --truth all.csv", 2, "all.csv  this is not JSON"],
    ["all.csv --truth truth.json --min-f1 90", 2, "from 0 to 1"],
    ["all.csv", 2, "`--truth` is missing"],
    ["", 2, "nothing to grade"],
    ["--run 'cat {batch}'", 2, "`--scenario` is missing"],
    ["--scenario orders --run python validate.py", 2, "Put the whole command in quotes"],
    ["--scenario orders --run true", 2, "does not name `{batch}`"],
    ["--scenario orders --run 'true {batch} {flagged}'", 2, "did not write `{flagged}`"],
    ["--scenario orders --run 'echo oops >&2; exit 3 # {batch}'", 2, "oops\nerror: the command exited with status 3"],
    ["--scenario orders --run 'cp {batch} {flagged}'", 2, "there is no `row` column"],
    ["--scenario orders --batches 2 --run 'echo row # {batch}'", 1, "F1 0.000 on each"],
    ["--scenario orders --batches 2 --rows 50 --seed s --run 'echo row # {batch}'", 1, "with --seed s-1 --rows 50:"],
  ])("ends `%s` with status %i", (args, status, words) => {
    const run = scratch(FILES).shell(`rowgate grade ${args} 2>&1`);
    expect(run).toMatchObject({ status, stdout: expect.stringContaining(words) });
  });
});

describe("rowgate grade --run", () => {
  it("gives the command its files but no truth, in a folder of any name, and removes them", () => {
    const { shell, path } = scratch();
    const run = shell(`mkdir "it's here"; export TMPDIR="$PWD/it's here"
      rowgate grade --scenario shop --batches 1 --json --run 'ls -A "{folder}"; test -f {batch} && echo row > {flagged}'`);
    expect(run.stderr.split("\n")).toEqual(["batch.csv", "contract.yaml", "customers.csv", "provider.csv", ""]);
    expect(JSON.parse(run.stdout)).toMatchObject({ flagged: 0, batches: [{ f1: 0 }] });
    expect(readdirSync(path("it's here"))).toEqual([]);
  });

  // A child that outlived the command would hold standard error open, and these tests would not end.
  const STUCK = "touch started; sleep 600 & sleep 600 # {batch}";

  it("stops a command that takes too long, with all that it started", () => {
    const run = scratch().rowgate("grade", "--scenario", "orders", "--timeout", "1", "--run", STUCK);
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("stopped after 1 second") });
  });

  it("stops the command when it is interrupted", async () => {
    const { start, path } = scratch();
    const { child, ended } = start("grade", "--scenario", "orders", "--run", STUCK);
    while (!existsSync(path("started"))) await setTimeout(20);
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ signal: "SIGINT", stderr: "" });
    expect(readdirSync(path("tmp"))).toEqual([]);
  });

  it.for([
    ["plain.py", "payments", "decimal"],
    ["with_pandera.py", "orders", "pandera.pandas"],
  ])("gives the example %s a perfect score", ([script, scenario, module], { skip }) => {
    const { shell } = withExamples();
    skip(shell(`${PYTHON} -c "import ${module}"`).status !== 0, `PEERS_PYTHON has no ${module}`);
    const command = `${PYTHON} examples/validators/${script} {batch} {flagged}`;
    const run = shell(`rowgate grade --scenario ${scenario} --batches 2 --json --run '${command}'`);
    expect(JSON.parse(run.stdout)).toMatchObject({ passed: true, f1: 1, rows: 2000 });
  });
});
