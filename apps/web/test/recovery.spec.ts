import { expect } from "@playwright/test";
import { expectAccessible, region, test } from "./fixtures.ts";

test.use({ provokesRefusals: true });

const outage = (page) => page.getByText("The server cannot be reached.");

const tokenOf = (server, role) =>
  JSON.parse(server.rowgate("token", "create", "--role", role, "--name", role, "--json")).token;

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
  const [admin, viewer] = [tokenOf(server, "admin"), tokenOf(server, "viewer")];
  await page.goto("/incidents/");
  await signIn(page, "wrong");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The token is unknown");
  await expectAccessible(page);
  await signIn(page, ` ${admin} `);
  await expect(page.getByRole("link", { name: "Volume of revenue" })).toBeVisible();

  server.rowgate("token", "revoke", "admin");
  await page.getByRole("link", { name: "Volume of revenue" }).click();
  await expect(page.getByText("The token is revoked. An admin")).toBeVisible();
  await signIn(page, viewer);
  await expect(region(page, "Respond")).toContainText("This needs the token of a writer");

  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(page.getByText("This server needs a token")).toBeVisible();
});

test("a contract that is being written outlasts signing in again", async ({ page, server }) => {
  await page.goto("/check/");
  await page.getByLabel("Choose a file").setInputFiles({ name: "a.csv", mimeType: "", buffer: Buffer.from("n\n1\n") });
  await page.getByRole("textbox", { name: "Contract" }).fill("dataset: mine\ncolumns: { n: { values: [x] } }");
  await expect(region(page, "Verdict")).toContainText("Would be blocked");
  await page.getByRole("button", { name: "Save as a run" }).click();
  await expect(page.getByRole("button", { name: "Send and save" })).toBeEnabled();

  const token = tokenOf(server, "writer");
  await page.getByRole("button", { name: "Send and save" }).click();
  await signIn(page, token);
  await expect(page.locator(".cm-content")).toContainText("dataset: mine");
  await page.getByRole("button", { name: "Send and save" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("mine");
});

test("an address that names nothing says so", async ({ page }) => {
  const addresses = {
    "/dataset/?name=order": "Did you mean orders?",
    "/run/": "names no run",
    "/incident/?id=abc": "names no incident",
    "/nowhere/": "No such page",
  };
  for (const [address, text] of Object.entries(addresses)) {
    await page.goto(address);
    await expect(page.getByRole("main")).toContainText(text);
  }
});
