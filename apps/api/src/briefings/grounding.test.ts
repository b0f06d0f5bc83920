import { gateBytes, parseContract } from "@rowgate/core";
import { describe, expect, it } from "vitest";
import { factsOf } from "./facts.ts";
import { ground } from "./grounding.ts";

/** 1,200 rows, of which 150 (12.5%) fail `unit_price.min`. */
async function judge(limit) {
  const text = `dataset: orders\nmax_quarantined: ${limit}\ncolumns:\n  unit_price: { type: integer, min: 0 }\n`;
  const bytes = Buffer.from(`unit_price\n${"1\n".repeat(1050)}${"-1\n".repeat(150)}`);
  const { report } = await gateBytes(bytes, { contract: parseContract(text, "c.yaml"), name: "a.csv" });
  const { facts, names } = factsOf(report);
  return (reply) => ground(reply, facts, names);
}

const [published, blocked] = await Promise.all(["20%", "5%"].map(judge));
const reply = (happened, toDo = "Look.") => `Happened: ${happened}\nChanged: Nothing.\nTo do: ${toDo}`;
const faultOf = (toDo) => published(reply("It was published.", toDo)).fault;

describe("a model's text", () => {
  it.each([
    "Check the column names, and the new column.",
    "Mend 150 of 1,200 rows, or of 1200.",
    "Mend 12.5% of the rows (12.5 percent); 87.5 % are clean.",
    "See `unit_price.min`, unit_price and the orders dataset, e.g. in the quarantine.",
    "The source's team shouldn't ignore the failing rule, and it's the only one.",
    "Its status is `quarantined`, for one reason. Double-check the validity rules.",
  ])("may say: %s", (text) => expect(faultOf(text)).toBeUndefined());

  it.each([
    "Mend 151 rows.",
    "Mend 13% of them.",
    "Mend 150% of them.",
    "Mend 12.5 rows.",
    "Mend -150 rows.",
    "Mend 150k rows.",
    "Mend 1,200,150 rows.",
    "Mend .150 of them.",
    "It is 150x worse.",
    "Mend seventeen rows.",
    "Mend one row.",
    "Mend half of them.",
    "Failures doubled.",
    "Mend １５１ rows.",
    "It began on 2026-01-05.",
  ])("may not give the number in: %s", (text) => expect(faultOf(text)).toMatch(/number/));

  it.each([
    "See `email`.",
    "See `unit_price.max`.",
    "See `151`.",
    "See customer_id.",
    "See customerId.",
    "See the email column.",
    "See column email.",
    'See "N/A".',
    "See 'refunded'.",
    "See https://example.com/fix.",
    "See `email.",
  ])("may not give the name in: %s", (text) => expect(faultOf(text)).toMatch(/named/));

  it.each([
    ["It was blocked, and nothing was published.", true, false],
    ["It was blocked, so no rows were published.", true, false],
    ["It was published, and nothing was blocked.", false, true],
    ["It was published, not blocked.", false, true],
    ["It was blocked, and the clean rows were published.", false, false],
    ["It wasn't published.", false, false],
    ["No rows were published.", false, false],
    ["All is well.", false, false],
  ])("must keep to the verdict in: %s", (text, ...fits) => {
    expect([blocked, published].map((judge) => "bullets" in judge(reply(text)))).toEqual(fits);
  });

  it("may have list marks and bold type, and nothing besides its three lines", () => {
    const marked = "- **What happened:** Published.\r\n\r\n- **What changed**: Nothing.\r\n- **What to do:** Look.\n";
    expect(published(marked)).toEqual({ bullets: { happened: "Published.", changed: "Nothing.", to_do: "Look." } });
    for (const text of [`${marked}Also, relax.`, reply("Published.", ""), reply("Published.", "Look. ".repeat(400))])
      expect(published(text).fault).toMatch(/three bullets/);
  });
});
