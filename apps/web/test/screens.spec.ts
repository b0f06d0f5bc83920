import { expect } from "@playwright/test";
import { expectAccessible, lastRunOf, test } from "./fixtures.ts";

const LOOKS = {
  "light, on a wide screen": { colorScheme: "light" },
  "dark, on a phone": { colorScheme: "dark", viewport: { width: 360, height: 740 } },
};

for (const [look, options] of Object.entries(LOOKS)) {
  test.describe(look, () => {
    test.use(options);

    test("every screen fits, and has no serious axe finding", async ({ page, request }) => {
      const run = `/run/?id=${await lastRunOf(request, "orders")}`;
      const screens = [
        ...["/", "/runs/", "/incidents/", "/incident/?id=1", "/lineage/?node=revenue", "/check/"],
        ...["trends", "schema", "contract", "coverage"].map((tab) => `/dataset/?name=orders&tab=${tab}`),
        ...["checks", "quarantine", "profile"].map((tab) => `${run}&tab=${tab}`),
      ];
      for (const screen of screens) {
        await page.goto(screen);
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        await expectAccessible(page);
      }
    });
  });
}

test("a rule's cells are brought into view on a narrow screen", async ({ page, request }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`/run/?id=${await lastRunOf(request, "orders")}`);
  await page.getByRole("button", { name: "Show rows of status.values" }).click();
  await expect(page.locator("mark")).toBeInViewport({ ratio: 1 });
});

test("a chosen theme outlasts the page", async ({ page }) => {
  await page.goto("/runs/", { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(13, 14, 18)");
});

test.describe("with no history", () => {
  test.use({ isSeeded: false });

  test("each screen shows the command that fills it", async ({ page }) => {
    const commands = { "/runs/": "check", "/incidents/": "check", "/lineage/": "lineage import", "/": "demo" };
    for (const [screen, command] of Object.entries(commands)) {
      await page.goto(screen);
      await expect(page.getByRole("code").filter({ hasText: `rowgate ${command}` })).toBeVisible();
    }
    await expectAccessible(page);
  });
});
