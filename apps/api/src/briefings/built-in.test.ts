import { describe, expect, it } from "vitest";
import { daysAgo, ORDERS, orders, scratchHistory } from "../../test/history.ts";

async function briefOn(history, content, options) {
  await history.check(content, options).catch(() => {});
  const [{ id }] = (await history.get("/api/runs?limit=1")).items;
  return history.get(`/api/runs/${id}/briefing`);
}

describe("the built-in briefing", () => {
  it("has nothing to do for a good batch", async () => {
    expect(await briefOn(scratchHistory(), orders(1200))).toMatchObject({
      happened: "A batch of `orders` with 1,200 rows was published. No rule failed.",
      changed: "There is no earlier batch to compare it with.",
      to_do: "Nothing.",
      model: null,
      note: null,
    });
  });

  it("names the rules that quarantined rows, worst first, and the owner", async () => {
    const contract = `${ORDERS}owner: ops@example.com\n`;
    expect(await briefOn(scratchHistory(), "id\n1\nx\n-1\n-2\n", { contract })).toMatchObject({
      happened:
        "A batch of `orders` with 4 rows was published, with 3 rows quarantined. Rows failed `id.min` (2) and `id.type` (1).",
      to_do:
        "Mend the 3 quarantined rows, starting with `id.min`, and check that file again. The owner is ops@example.com.",
    });
  });

  it("points past `max_quarantined` to the rule that filled the quarantine", async () => {
    const { happened, to_do } = await briefOn(scratchHistory(), "id\n1\n-1\n", {
      contract: ORDERS.replace("100", "5"),
    });
    expect(happened).toContain("was blocked, and nothing was published. 1 of 2 rows (50%) is quarantined");
    expect(to_do).toBe("Have the source put right what fails `id.min`, and check the batch again.");
  });

  it("puts what is unusual in a published batch before its few bad rows", async () => {
    const history = scratchHistory();
    await history.steady(9, 1);
    const { changed, to_do } = await briefOn(history, `${orders(19)}-1\n`, { at: daysAgo(0) });
    expect(changed).toMatch(/^The batch has 20 rows; /);
    expect(to_do).toMatch(/^Ask the source whether part of the load is missing.* Mend the 1 quarantined row/);
  });

  it("advises an alias for each renamed column, and puts new columns after them", async () => {
    const history = scratchHistory();
    const contract = "dataset: cases\ncolumns: { Province/State: {}, Country/Region: {} }\n";
    await history.check("Province/State,Country/Region\nHubei,China\n", { contract });
    const batch = "FIPS,Admin2,Province_State,Country_Region\n1,2,Hubei,China\n";
    const { changed, to_do } = await briefOn(history, batch, { contract });
    expect(changed).toMatch(/^Column `Province.State` was renamed.* Column `Country.Region` was renamed/);
    expect(to_do).toBe(
      "If the renaming is to stay, add `Province_State` to the `aliases` of `Province/State` and `Country_Region` to the `aliases` of `Country/Region`. Then check the batch again.",
    );
  });

  it("says why a run could not happen", async () => {
    const contract = "dataset: orders\ncolumns:\n  id: { references: customers.id }\n";
    const { happened } = await briefOn(scratchHistory(), orders(1), { contract });
    expect(happened).toMatch(/^`orders` could not be checked.* needs the table `customers`\./);
  });

  it("stays short when 200 rules fail", async () => {
    const names = Array.from({ length: 200 }, (_, i) => `c${i}`);
    const contract = `dataset: wide\ncolumns:\n${names.map((name) => `  ${name}: { type: integer }\n`).join("")}`;
    const { happened } = await briefOn(scratchHistory(), `${names}\n${names.map(() => "x")}\n`, { contract });
    expect(happened).toMatch(/Rows failed `c0.type` \(1\), `c1.type` \(1\), `c2.type` \(1\) and 197 more\.$/);
  });

  it("shows a viewer no value of a column that has since been marked `pii`", async () => {
    const { check, send, get, tokenOf } = scratchHistory();
    const contract = `${ORDERS}checks:\n  - { name: small, metric: max(id), max: 5 }\n`;
    const { id } = await check("id\n987654\n", { contract });
    await send("PUT", "/api/datasets/orders/contract", contract.replace("min: 0", "pii: true"));
    const textFor = async (role) => JSON.stringify(await get(`/api/runs/${id}/briefing`, { token: tokenOf(role) }));
    expect(await textFor("admin")).toContain("987654");
    expect(await textFor("viewer")).not.toContain("987654");
  });
});
