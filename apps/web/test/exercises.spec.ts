import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { downloaded, expectAccessible, pick, region, test } from "./fixtures.ts";

const ROOT = join(import.meta.dirname, "../../..");
const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const button = (page, name) => page.getByRole("button", { name, exact: true });

test.use({ isSeeded: false });

async function submit(page, verdict) {
  await button(page, "Submit").click();
  await expect(region(page, "Result").getByRole("heading", { level: 2 })).toHaveText(verdict);
  return region(page, "Result");
}

test("a learner solves a contract, and the teacher sees it", async ({ page }) => {
  await page.goto("/exercises/");
  await page.getByLabel("Your name").fill("ana");
  await page.getByRole("link", { name: "A rule across columns" }).click();
  await expect(page.getByRole("heading", { name: "Why it matters" })).toBeVisible();

  const result = await submit(page, "Not yet");
  await expect(result).toContainText("F1 0.889 on 3 batches");
  await expect(result).toContainText("Compare columns with each other");
  await expect(result.getByRole("table", { name: "Confusion matrix" })).toContainText("240 caught60 missed");
  await expect(result.getByRole("region", { name: /^Missed/ }).getByRole("row")).toHaveCount(4);
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Sample data" }).click();
  await expect(region(page, "Rows of batch.csv")).toContainText("PAY-");
  await page.getByRole("tab", { name: "Hints" }).click();
  await button(page, "Show hint 1 of 3").click();
  await expect(region(page, "Hints").getByRole("listitem")).toHaveCount(1);

  await page.getByRole("textbox", { name: "Contract" }).fill(read("exercises/30-cross-field/solution.yaml"));
  await page.reload();
  await submit(page, "Passed");
  await page.getByRole("tab", { name: "Scores" }).click();
  await expect(region(page, "Leaderboard").getByRole("row", { name: "ana" })).toContainText("0.944");

  await page.getByRole("navigation", { name: "Main" }).getByRole("link", { name: "Exercises" }).click();
  await expect(page.getByText(/^1 of \d+ passed$/)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Class" }).click();
  await expect(page.getByRole("row", { name: "ana" }).getByRole("img", { name: "Passed" })).toHaveCount(1);
  await expectAccessible(page);
});

test("a learner mends their code, asks for the solution, and passes unranked", async ({ page }) => {
  await page.goto("/exercise/?slug=tickets&tab=hints");
  const editor = page.getByRole("textbox", { name: "Code" });
  await editor.fill("function validate(record) {\n  return [;\n}");
  await expect(await submit(page, "Could not run")).toContainText("Line 2Syntax error");
  await editor.fill("console.log('<b>hello</b>');\nconst validate = () => [];");
  await submit(page, "Not yet");
  await expect(region(page, "Output")).toContainText("<b>hello</b>");

  await button(page, "Show the solution").click();
  await button(page, "Show it").click();
  await editor.fill(await region(page, "The solution").innerText());
  await submit(page, "Passed");
  await page.getByRole("tab", { name: "Scores" }).click();
  await expect(region(page, "Leaderboard")).toContainText("Nobody is ranked yet");
});

test("a learner mends a query, and may answer a contract's exercise with one", async ({ page }) => {
  await page.goto("/exercise/?slug=anti-join");
  await expect(await submit(page, "Not yet")).toContainText("one null in the list");
  const editor = page.getByRole("textbox", { name: "SQL" });
  await editor.fill("-- Orphans\nselect _row from clients");
  await expect(await submit(page, "Could not run")).toContainText("Line 2The query cannot run");
  await expectAccessible(page);

  await page.goto("/exercise/?slug=known-customers");
  await page.getByText("SQL", { exact: true }).click();
  await editor.fill(read("exercises/65-anti-join/solution.sql"));
  await submit(page, "Passed");
});

test("a learner wires the pipeline, by dragging and without", async ({ page }) => {
  await page.goto("/exercise/?slug=pipeline");
  await expect(await submit(page, "Not yet")).toContainText("Bad rows stay out");
  await button(page, "Remove extract.rows → publish").click();
  await page.getByRole("heading", { level: 1 }).scrollIntoViewIfNeeded();
  await expect(page.locator("[data-nodeid=publish][data-handleid=rows]")).toBeInViewport({ ratio: 0.9 });
  for (const wire of [
    "extract.rows.stage",
    "stage.rows.check",
    "check.clean.publish",
    "check.bad.quarantine",
    "check.blocked.alert",
  ]) {
    const [step, output, target] = wire.split(".");
    const from = page.locator(`[data-nodeid=${step}][data-handleid=${output}]`);
    await from.dragTo(page.locator(`.target[data-nodeid=${target}]`), { steps: 4 });
  }
  await expect(page.getByRole("list", { name: "Wires" }).getByRole("listitem")).toHaveCount(5);
  await button(page, "Submit").click();
  await expect(region(page, "Result")).toContainText("3 of 4 days went right");
  await expect(region(page, "Result")).toContainText("Someone is told");
  await expectAccessible(page);

  await pick(page, "From", "extract.failed");
  await pick(page, "To", "alert");
  await button(page, "Add the wire").click();
  await submit(page, "Passed");
});

test.describe("dark, on a phone", () => {
  test.use({ colorScheme: "dark", viewport: { width: 360, height: 740 }, provokesRefusals: true });

  test("a validator's rows are uploaded, scored and ranked", async ({ page }) => {
    await page.goto("/scores/?scenario=orders");
    await button(page, "New attempt").click();
    const records = (await downloaded(page, "Batch")).trim().split("\n").slice(1);
    const rows = records.flatMap((record, row) => (record.startsWith(",") ? row : []));
    await page.reload();
    const upload = (text) =>
      page
        .getByLabel("Flagged rows")
        .setInputFiles({ name: "flagged.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
    await upload("row\n5000\n");
    await expect(page.getByRole("main").getByRole("alert")).toContainText("There is no row 5000");
    await upload(`row\n${rows.join("\n")}\n`);
    await expect(region(page, "Result")).toContainText("F1 0.300");
    for (const card of ["Your attempts", "Leaderboard"]) await expect(region(page, card)).toContainText("0.300");
    await expectAccessible(page);
  });

  test("a learner's token opens at the exercises, which fit", async ({ page, server }) => {
    const token = server.rowgate("token", "create", "--role", "learner", "--name", "bo").trim();
    await page.request.post("/api/session", { headers: { authorization: `Bearer ${token}` } });
    await page.goto("/");
    await page.getByRole("link", { name: "Begin" }).click();
    await submit(page, "Not yet");
    await expect(page.getByLabel("Your name")).toHaveCount(0);
    await expectAccessible(page);
  });
});

test("the dashboard's files hold no solution", () => {
  const filesOf = (folder, pattern) =>
    readdirSync(join(ROOT, folder), { recursive: true }).filter((file) => pattern.test(file));
  const shipped = filesOf("dist/web", /\.(js|html|txt)$/)
    .map((file) => read("dist/web", file))
    .join("");
  const lines = filesOf("exercises", /solution\./).flatMap((file) => {
    const starter = read("exercises", file.replace("solution", "starter"));
    return read("exercises", file)
      .split("\n")
      .map((line) => line.trim())
      .filter((line) => line.length > 20 && !starter.includes(line));
  });
  expect(lines.length).toBeGreaterThan(20);
  expect(lines.filter((line) => shipped.includes(line))).toEqual([]);
});
