import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { ROOT, scratch } from "./built.ts";
import { commandsOf, withExamples } from "./manual.ts";
import { served } from "./served.ts";

const solutionOf = (file) => readFileSync(join(ROOT, "exercises", file), "utf8");
const OWN = join(ROOT, "examples/exercises");

describe("rowgate exercise, offline,", () => {
  it.each([
    ["cross-field", "contract.yaml", "30-cross-field/solution.yaml", "Missed idea: Compare columns"],
    ["tickets", "validate.js", "40-tickets/solution.js", "Missed idea: JSON has three ways"],
    ["anti-join", "validate.sql", "65-anti-join/solution.sql", "Missed idea: Keep the orders that have no partner"],
    ["pipeline", "pipeline.yaml", "130-pipeline/solution.yaml", "Missed idea: Bad rows stay out"],
  ])("takes %s from start to finish", (slug, answer, solution, idea) => {
    const { rowgate, read, write } = scratch();
    const exercise = (...args) => rowgate("exercise", ...args);
    expect(exercise("start", slug, "work").stdout).toContain(`work/${answer}`);
    expect(read("work/README.md")).toContain("## Your task");
    expect(exercise("submit", "work")).toMatchObject({ status: 1, stdout: expect.stringContaining(idea) });
    expect(exercise("hint", "work").stdout).not.toContain("Hint 2");
    expect(exercise("hint", "work").stdout).toContain("Hint 2 of 3");
    expect(exercise("solution", "work")).toMatchObject({ status: 2, stdout: "" });

    write(`work/${answer}`, solutionOf(solution));
    expect(exercise("submit", "work")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^✔ passed/) });
    expect(exercise("solution", "work").stdout).toBe(solutionOf(solution));
    expect(exercise("list").stdout).toMatch(new RegExp(`${slug} .*✔ passed\n`));
  });

  it("shows a syntax error's line, and never replaces a learner's work", () => {
    const { rowgate, read, write } = scratch();
    rowgate("exercise", "start", "tickets");
    write("tickets/validate.js", "\nconst = 1;");
    expect(rowgate("exercise", "submit", "tickets").stdout).toContain("tickets/validate.js:2  syntax error");
    expect(rowgate("exercise", "start", "tickets").status).toBe(2);
    expect(read("tickets/validate.js")).toBe("\nconst = 1;");
  });

  it("prints what the manual shows", () => {
    const { shell } = withExamples();
    for (const page of ["docs/exercises.md", "docs/teaching.md"]) {
      for (const { command, output } of commandsOf(page)) expect(shell(command).stdout, command).toBe(output);
    }
  });
});

describe("a server", () => {
  it("offers a teacher's exercises, and shows who has passed them", async () => {
    const { shell, url, rowgate } = await served({}, "--exercises", OWN);
    const token = rowgate("token", "create", "--role", "learner", "--name", "ana").stdout.trim();
    const asAna = `export ROWGATE_HOME=elsewhere ROWGATE_TOKEN=${token} ROWGATE_SERVER=${url}`;
    const solve = `rowgate exercise start adults && cp ${OWN}/adults/solution.yaml adults/contract.yaml`;
    expect(shell(`${asAna}; ${solve} && rowgate exercise submit adults`).status).toBe(0);
    expect(shell(`${asAna}; rowgate exercise progress`).stderr).toContain("403");
    expect(shell(`${asAna}; ROWGATE_SERVER= rowgate exercise submit adults`).stderr).toContain("was started from");
    const { learners } = JSON.parse(rowgate("exercise", "progress", "--exercises", OWN, "--json").stdout);
    expect(learners).toMatchObject([{ name: "ana", passed: 1 }]);
  });

  it("answers others while code runs away, and grades a class of 30 at once", async () => {
    const { send, get } = await served();
    const submit = (name, source) =>
      send("POST", "/api/exercises/tickets/submissions", JSON.stringify({ name, kind: "code", source }));
    const runaway = submit("runaway", "for (;;);");
    const [first] = await Promise.race([runaway.then(() => ["runaway"]), get("/api/exercises").then(() => ["list"])]);
    expect(first).toBe("list");

    const names = Array.from({ length: 30 }, (_, i) => `learner ${i}`);
    const answers = await Promise.all(names.map((name) => submit(name, solutionOf("40-tickets/solution.js"))));
    expect(answers.map(({ body }) => body.passed)).toEqual(names.map(() => true));
    expect(await runaway).toMatchObject({ status: 200, body: { passed: false } });
    expect((await get("/api/exercises/tickets/leaderboard")).items).toHaveLength(31);
  });

  it("grades a local command with `grade --server`, at no cost if it cannot run", async () => {
    const { shell, url, get } = await served();
    const grade = (run) =>
      shell(`rowgate grade --server ${url} --name ana --scenario shop --batches 2 --json --run '${run}'`);
    expect(grade("false {batch}").status).toBe(2);
    expect((await get("/api/exercises/scenario-shop/leaderboard")).items).toEqual([]);

    const check = `${process.execPath} ${ROOT}/dist/rowgate.cjs check {batch} -c {contract} --out out >/dev/null`;
    const { status, stdout } = grade(`${check}; cat out/quarantine.csv`);
    expect([status, JSON.parse(stdout)]).toMatchObject([
      0,
      { f1: 1, rows: 2000, leaderboard: [{ name: "ana", attempts: 2 }] },
    ]);
    expect(stdout).not.toContain("seed");
  });

  it("grades a local query with `grade --server`", async () => {
    const { shell, url } = await served();
    const query = join(ROOT, "exercises/65-anti-join/solution.sql");
    const { stdout } = shell(`rowgate grade --server ${url} --scenario shop --batches 2 --json --sql '${query}'`);
    expect(JSON.parse(stdout)).toMatchObject({ f1: 1, true_positives: 110, leaderboard: [{ attempts: 2 }] });
  });
});
