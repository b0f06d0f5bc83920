import { gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { downloaded, expectAccessible, pick, region, test } from "./fixtures.ts";
import { csv } from "./seed.ts";

const STOCK = "sku,qty\nA,3\nB,-1\nC,5\n";
const CONTRACT = "dataset: stock\nmax_quarantined: 100%\ncolumns:\n  sku: {}\n  qty: { type: integer, min: 0 }\n";

const editor = (page) => page.getByRole("textbox", { name: "Contract" });
const choose = (page, name, content, label = /^Choose (a|another) file/) =>
  page.getByLabel(label).setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });

async function write(page, text) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test.beforeEach(({ page }) => page.goto("/check/"));

test("a dropped file is split as its contract is edited, and goes nowhere until it is saved", async ({ page }) => {
  const sent = [];
  page.on("request", (request) => request.method() !== "GET" && sent.push(request.method()));
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "Stock Levels.csv"));
    return transfer;
  }, STOCK);
  await page.getByText("Drop a file here").dispatchEvent("drop", { dataTransfer });
  await expect(editor(page)).toContainText(/dataset: stock_levels.*sku:.*type: string.*qty:.*type: integer/);
  await expect(region(page, "Verdict")).toContainText("Would be published");

  await write(page, CONTRACT.replace("min", "minimun"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("minimun");
  await expect(page.getByRole("status", { name: "Problems" })).toContainText(/Line 5.*Did you mean min\?/);
  await expect(page.getByRole("button", { name: "Save as a run" })).toBeDisabled();
  await expectAccessible(page);

  await write(page, CONTRACT);
  await page.getByRole("button", { name: "Show rows of qty.min" }).click();
  await expect(page.locator("mark")).toHaveText(["-1"]);
  expect(await downloaded(page, "Clean rows")).toBe("sku,qty\nA,3\nC,5\n");
  expect(sent).toEqual([]);

  await page.getByRole("button", { name: "Save as a run" }).click();
  await expect(page.getByRole("button", { name: "Send and save" })).toBeEnabled();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Send and save" }).click();
  await expect(page).toHaveURL(/\/run\//);
  await expect(region(page, "Verdict")).toContainText("Published, with 1 row quarantined");
});

test("a file gives the same split however it was saved, and one that is no text says so", async ({ page }) => {
  await choose(page, "book.csv", "PK\x03\x04\0\0\0\0");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("book.csv");
  await choose(page, "first.csv", STOCK);
  await write(page, CONTRACT);
  const files = {
    "excel.csv": Buffer.from(`\ufeff${STOCK.replaceAll(",", ";").replaceAll("\n", "\r\n")}`, "utf16le"),
    "packed.csv.gz": gzipSync(STOCK),
    "lines.jsonl": '{"sku":"A","qty":3}\n{"sku":"B","qty":-1}\n{"sku":"C","qty":5}\n',
  };
  for (const [name, content] of Object.entries(files)) {
    await choose(page, "other.csv", "sku,qty\nA,1\n");
    await expect(region(page, "Verdict")).toContainText("Received1");
    await choose(page, name, content);
    await expect(region(page, "Verdict")).toContainText(/with 1 row quarantined.*Received3/);
  }
});

test("a long quarantine is paged in the browser, each row once", async ({ page }) => {
  await choose(
    page,
    "stock.csv",
    csv("sku,qty", 600, (i) => `"a,\n${i}",-1`),
  );
  await write(page, CONTRACT);
  await page.getByRole("button", { name: "Show rows of qty.min" }).click();
  await expect(async () => {
    await region(page, "Quarantined rows").evaluate((grid) => grid.scrollBy(0, 1e6));
    await expect(page.locator("tr[aria-rowindex='601']")).toContainText("a, 599", { timeout: 300 });
  }).toPass();
});

test("a contract may read another table, or be a dataset's, which saving would then replace", async ({ page }) => {
  await choose(page, "stock.csv", STOCK);
  await write(page, `${CONTRACT.replace("{}", "{ references: items.sku }")}with: { items: ./items.csv }\n`);
  await choose(page, "items.csv", "sku\nA\nB\n", "Choose the file of items");
  await expect(region(page, "Failed")).toContainText("sku.references");

  await pick(page, "Load from a dataset", "revenue");
  await expect(editor(page)).toContainText("board_report");
  await expect(region(page, "Verdict")).toContainText("Would be blocked");
  await write(page, CONTRACT.replace("stock", "revenue"));
  await expect(region(page, "Verdict")).toContainText("Would be published");
  await page.getByRole("button", { name: "Save as a run" }).click();
  await expect(page.getByRole("dialog")).toContainText("revenue has another contract now");
});
