import { describe, expect, it } from "vitest";
import { daysAgo, scratchHistory } from "../../test/history.ts";

const people = (pii) => `dataset: people
max_quarantined: 100%
columns:
  id: { type: integer }
  email: { format: email, pii: ${pii}, aliases: [mail] }
checks:
  - { name: short, expect: id is null or length(email) < id }
`;

async function everythingSeenBy({ get }, token, id) {
  const paths = [`/api/runs/${id}`, `/api/runs/${id}/quarantine`, `/api/runs/${id}/quarantine.csv`, "/api/incidents"];
  paths.push(`/api/datasets/people/history?at=${daysAgo(-1)}&source=other`, "/api/datasets/people/metrics");
  return JSON.stringify(await Promise.all(paths.map((path) => get(path, { token }))));
}

describe("a pii value", () => {
  it.each([
    ["in its own cell and its rule's details", "b.csv", "id,email\n99,secret\n"],
    ["in a row that another column spoiled", "b.csv", "id,email\nx,secret@example.com\n"],
    ["in the details of a check across columns", "b.csv", "id,email\n1,secret@example.com\n"],
    ["in a malformed record", "b.csv", "id,email\n99,a@example.com\n1,secret,extra\n"],
    ["under an alias", "b.csv", "id,Mail\n99,secret\n"],
    ["in a column that the contract does not know", "b.csv", "id,email,contact\nx,a@example.com,secret\n"],
    ["in JSON", "b.jsonl", '{"id":99,"email":"secret"}\n{"id":"secret\n'],
  ])("is shown to an admin alone: %s", async (_, name, content) => {
    const history = scratchHistory();
    const { id } = await history.check(content, { contract: people(true), name });
    expect(await everythingSeenBy(history, history.tokenOf("admin"), id)).toContain("secret");
    for (const role of ["writer", "viewer"])
      expect(await everythingSeenBy(history, history.tokenOf(role), id)).not.toContain("secret");
  });

  it("leaves the other cells and their details in view", async () => {
    const { check, get, tokenOf } = scratchHistory();
    const { id } = await check("id,email\nx,secret@example.com\n", { contract: people(true) });
    const { items } = await get(`/api/runs/${id}/quarantine`, { token: tokenOf("viewer") });
    expect(items).toMatchObject([{ record: { id: "x", email: "***" }, details: expect.stringContaining('"x"') }]);
  });

  it("is masked in earlier runs once its column is marked, and a writer cannot take the mark off", async () => {
    const history = scratchHistory();
    const { id } = await history.check("id,email\n99,secret\n1,secret@example.com\n", { contract: people(false) });
    const token = history.tokenOf("writer");
    expect(await everythingSeenBy(history, token, id)).toContain("secret");
    for (const pii of [true, false]) {
      expect((await history.send("PUT", "/api/datasets/people/contract", people(pii), { token })).status).toBe(201);
      expect(await everythingSeenBy(history, token, id)).not.toContain("secret");
    }
  });
});
