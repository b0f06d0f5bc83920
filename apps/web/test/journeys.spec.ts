import { expect } from "@playwright/test";
import { downloaded, lastRunOf, pick, region, test } from "./fixtures.ts";
import { MARKUP, ODD_NAME } from "./seed.ts";

test("the overview puts the worst first, and the rows behind a failure are two clicks away", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByText("2 of 3 datasets need attention.")).toBeVisible();
  await expect(page.getByRole("rowheader")).toContainText(["orders", "revenue", ODD_NAME]);

  await page.getByRole("link", { name: /^Blocked/ }).click();
  await expect(region(page, "Verdict")).toContainText("Blocked, and nothing was published");
  await expect(region(page, "Briefing")).toContainText(/What happened.*601.*What changed.*channel.*What to do/);
  await page.getByRole("button", { name: "Show rows of status.values" }).click();
  await expect(page.locator("mark")).toHaveText(["lost"]);
  await expect(page.locator("mark")).toBeInViewport();

  await page.reload();
  await page.getByRole("button", { name: "Line 992" }).click();
  await expect(page.getByRole("dialog")).toContainText('status "lost" is not');
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Line 992" })).toBeFocused();
  expect((await downloaded(page, "Download")).trim().split("\n")).toEqual([
    expect.stringMatching(/^_row,/),
    expect.stringMatching(/^990,992,status.values,/),
  ]);
});

test("a quarantine scrolls to its last row, with few rows in the page", async ({ page, request }) => {
  await page.goto(`/run/?id=${await lastRunOf(request, "orders")}&tab=quarantine`);
  await expect(async () => {
    await region(page, "Quarantined rows").evaluate((grid) => grid.scrollBy(0, 1e6));
    await expect(page.getByRole("button", { name: "Line 992" })).toBeVisible({ timeout: 300 });
  }).toPass();
  await expect(page.locator("tr[aria-rowindex]").last()).toHaveAttribute("aria-rowindex", "602");
  expect(await page.getByRole("row").count()).toBeLessThan(60);
});

test("a run's profile stands beside the previous run's", async ({ page, request }) => {
  await page.goto(`/run/?id=${await lastRunOf(request, "orders")}`);
  await page.getByRole("tab", { name: "Profile" }).click();
  await expect(page.getByRole("row", { name: /^qty/ })).toContainText("-599was 1");
  await expect(page.getByRole("rowheader", { name: /^channel/ })).toContainText("new");
});

test("an incident's upstream cause is one click from the overview", async ({ page, request }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Upstream, orders was blocked" }).click();
  await expect(page).toHaveURL(`/run/?id=${await lastRunOf(request, "orders")}`);
});

test("an incident is acknowledged and then marked as expected, and the overview follows", async ({ page, server }) => {
  await page.goto("/incidents/");
  await pick(page, "Signal", "Volume");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await page.getByRole("link", { name: "Volume of revenue" }).click();
  await expect(region(page, "Cause and impact")).toContainText("board_report");

  await page.getByLabel("Note").fill("A short day");
  await page.getByRole("button", { name: "Acknowledge" }).click();
  await expect(page.getByRole("blockquote")).toHaveText("A short day");
  await page.getByRole("button", { name: "Mark as expected" }).click();
  await expect(page.getByRole("button", { name: "Not expected" })).toBeVisible();
  expect(server.rowgate("incidents", "--json")).toMatch(/"status":\s*"expected"/);

  await page.getByRole("link", { name: "Overview" }).click();
  await expect(page.getByText("1 of 3 datasets needs attention.")).toBeVisible();
});

test("any point of a dataset's charts opens its run, by pointer or keyboard", async ({ page, request }) => {
  const { items: runs } = await (await request.get("/api/runs?dataset=orders")).json();
  const charts = [
    [region(page, "Volume").getByRole("application"), 20],
    [region(page, "Failures by rule").getByRole("application"), 30],
    [page.getByRole("img", { name: "A heat map" }), 5],
  ];
  await page.goto("/dataset/?name=orders");
  for (const [chart, margin] of charts) {
    const position = { x: (await chart.boundingBox()).width - margin, y: 15 };
    await chart.hover({ position });
    await expect(page.locator("[data-run]")).toContainText("Blocked");
    await chart.click({ position });
    await expect(page).toHaveURL(new RegExp(`id=${runs[0].id}`));
    await page.goBack();
  }
  await page.mouse.move(0, 0);
  await charts[0][0].focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("[data-run]")).toContainText("1,011");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(`/run/?id=${runs[11].id}`);
});

test("a dataset shows how its schema and its contract changed", async ({ page }) => {
  await page.goto("/dataset/?name=orders&tab=schema");
  await expect(region(page, "Schema changes")).toContainText("addedchannel");
  await page.getByRole("tab", { name: "Contract" }).click();
  await expect(page.getByRole("insertion")).toContainText(["max_quarantined: 10%"]);
  await page.getByRole("button", { name: "Version 1" }).click();
  await expect(region(page, "Version 1")).not.toContainText("max_quarantined");
});

test("a dataset's page measures coverage on a sent file, and names the rule for each gap", async ({
  page,
  request,
}) => {
  await request.put("/api/datasets/stock/contract", { data: "dataset: stock\ncolumns: { qty: { type: integer } }" });
  await page.goto("/dataset/?name=stock&tab=coverage");
  const buffer = Buffer.from(`qty\n${Array.from({ length: 40 }, (_, row) => `${row % 9}\n`).join("")}`);
  await page.getByLabel("Send a file to measure on").setInputFiles({ name: "stock.csv", mimeType: "", buffer });
  await expect(region(page, "Coverage")).toContainText("It stops 1 of 4 kinds of defect");
  await expect(region(page, "Gaps")).toContainText("qty: { min: 0 }");
});

test("the filters of runs are in the address, and Back undoes them", async ({ page }) => {
  await page.goto("/runs/");
  await expect(page.getByRole("rowheader")).toHaveCount(27);
  await pick(page, "Dataset", "orders");
  await pick(page, "Status", "Blocked");
  await expect(page).toHaveURL("/runs/?dataset=orders&status=blocked");
  await expect(page.getByRole("rowheader")).toHaveCount(1);
  await page.goBack();
  await expect(page.getByRole("rowheader")).toHaveCount(13);
  await page.getByLabel("Until").fill("2020-01-01");
  await expect(page.getByText("No run matches")).toBeVisible();
});

test("choosing a node lights its causes and its impact", async ({ page }) => {
  const graph = page.getByRole("application");
  await page.goto("/lineage/");
  await graph.getByRole("button", { name: /^revenue/ }).click();
  await expect(graph.getByRole("button", { name: /upstream$/ })).toContainText(["orders"]);
  await expect(graph.getByRole("button", { name: /downstream$/ })).toContainText(["board_report"]);
  await page.getByText("Only what is lit").click();
  await expect(graph.locator(".react-flow__node")).toHaveCount(3);
  await expect(graph.locator(".react-flow__edge")).toHaveCount(2);
  await page.getByLabel("Find a node").fill("board");
  await page.keyboard.press("Enter");
  await expect(region(page, "Fed by").getByRole("button")).toHaveText(["revenue", "orders"]);
});

test("markup in a cell, a column's name or a dataset's is shown as text", async ({ page }) => {
  const expectText = async (place) => {
    await expect(place).toContainText(MARKUP);
    await expect(page.locator("img")).toHaveCount(0);
  };
  await page.goto("/");
  await expectText(region(page, "Datasets"));
  await page.getByRole("link", { name: ODD_NAME }).click();
  await expect(page).toHaveTitle(`${ODD_NAME} · Rowgate`);
  await expectText(region(page, "Null rates"));
  await expectText(region(page, "Failures by rule"));
  await page.getByRole("link", { name: "Last run" }).click();
  await expectText(region(page, "Failed"));
  await page.getByRole("button", { name: "Show rows" }).click();
  await expectText(page.locator("mark"));
  await expectText(page.locator("thead"));
  await page.getByRole("tab", { name: "Profile" }).click();
  await expectText(region(page, "Columns"));
  await page.goto(`/lineage/?node=${encodeURIComponent(ODD_NAME)}`);
  await expectText(region(page, "Affects"));
  await expectText(page.getByRole("application"));
});
