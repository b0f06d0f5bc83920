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
    for (const [contract, status] of [
      [people(true), 201],
      [people(false), 403],
      [people(true).replace("[mail]", "[]"), 403],
    ]) {
      expect((await history.send("PUT", "/api/datasets/people/contract", contract, { token })).status).toBe(status);
      expect(await everythingSeenBy(history, token, id)).not.toContain("secret");
    }
  });

  it("is masked in an earlier query's result once its column is marked", async () => {
    const history = scratchHistory();
    const contract = `${people(false)}  - { name: everyone, sql: select email from people }\n`;
    const { id } = await history.check("id,email\n99,secret@example.com\n", { contract });
    const token = history.tokenOf("writer");
    expect(await everythingSeenBy(history, token, id)).toContain("secret");
    await history.send("PUT", "/api/datasets/people/contract", people(true), { token });
    expect(await everythingSeenBy(history, token, id)).not.toContain("secret");
  });

  it("is not uploaded under a contract that a writer's run left without its mark", async () => {
    const { check, send, tokenOf } = scratchHistory();
    const report = await check("id,email\n99,a@example.com\n", { contract: people(true) });
    const token = tokenOf("writer");
    await send("POST", "/api/runs", { ...report, id: "another", contract: people(false) }, { token });
    expect(await send("POST", "/api/datasets/people/batches", "id,email\n", { token })).toMatchObject({
      status: 403,
      body: { detail: expect.stringContaining("does not mark `email`") },
    });
  });

  it("is not taken for a row of its own by a cursor that points into its cell", async () => {
    const { check, get, tokenOf } = scratchHistory();
    const { id } = await check('id,email\nx,"secret,b,c,d,e,f,\ng"\n', { contract: people(true) });
    const file = await get(`/api/runs/${id}/quarantine.csv`);
    const cursor = `${Buffer.from(file).lastIndexOf("secret")}_0`;
    const page = await get(`/api/runs/${id}/quarantine?cursor=${cursor}`, { token: tokenOf("viewer") });
    expect(page).toMatchObject({ status: 422 });
  });
});
