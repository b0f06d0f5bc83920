import { expect } from "@playwright/test";
import { expectAccessible, region, test } from "./fixtures.ts";

test.use({ provokesRefusals: true });

const outage = (page) => page.getByText("The server cannot be reached.");

async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("while the server is down the page says so, and then goes on by itself", async ({ page, server }) => {
  await page.goto("/dataset/?name=orders");
  await expect(region(page, "Volume")).toBeVisible();
  const steps = [
    [page.getByRole("tab", { name: "Schema" }), region(page, "Schema changes").getByText("channel")],
    [page.getByRole("navigation", { name: "Main" }).getByText("Runs"), region(page, "Table of runs")],
  ];
  for (const [control, result] of steps) {
    await server.stop();
    await control.click();
    await expect(outage(page)).toBeVisible();
    await server.start();
    await expect(result).toBeVisible();
    await expect(outage(page)).toBeHidden();
  }
});

test("a token that ends asks for another, and the view that was wanted then opens", async ({ page, server }) => {
  const tokenOf = (role) =>
    JSON.parse(server.rowgate("token", "create", "--role", role, "--name", role, "--json")).token;
  const [admin, viewer] = [tokenOf("admin"), tokenOf("viewer")];
  await page.goto("/incidents/");
  await signIn(page, "wrong");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The token is unknown");
  await expectAccessible(page);
  await signIn(page, ` ${admin} `);
  await expect(page.getByRole("link", { name: "Volume of revenue" })).toBeVisible();

  server.rowgate("token", "revoke", "admin");
  await page.getByRole("link", { name: "Volume of revenue" }).click();
  await expect(page.getByText("The token is revoked")).toBeVisible();
  await signIn(page, viewer);
  await expect(region(page, "Respond")).toContainText("This needs the token of a writer");

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByText("This server needs a token")).toBeVisible();
});

test("an address that names nothing says so", async ({ page }) => {
  const addresses = {
    "/dataset/?name=order": "Did you mean orders?",
    "/run/": "names no run",
    "/nowhere/": "No such page",
  };
  for (const [address, text] of Object.entries(addresses)) {
    await page.goto(address);
    await expect(page.getByRole("main")).toContainText(text);
  }
});
