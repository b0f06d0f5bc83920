import { describe, expect, it } from "vitest";
import { EXERCISES, scratchHistory } from "../../test/history.ts";
import { createToken } from "../access/tokens.ts";

const tickets = EXERCISES.find(({ slug }) => slug === "tickets");

/** The orders with no id: 12 of the 68 bad rows, and so an F1 of 0.3. */
const withoutId = (batch) =>
  batch
    .trim()
    .split("\n")
    .slice(1)
    .flatMap((line, row) => (line.startsWith(",") ? row : []));

function classroom() {
  const history = scratchHistory();
  const { send, get, db } = history;
  const open = async (slug, name, headers) =>
    (await send("POST", `/api/exercises/${slug}/attempts`, { name }, headers)).body.id;
  const answer = (id, body, headers) => send("POST", `/api/attempts/${id}/submissions`, body, headers);
  return {
    ...history,
    open,
    answer,
    submit: (name, source, headers) => send("POST", "/api/exercises/tickets/submissions", { name, ...source }, headers),
    ranks: async (slug) => (await get(`/api/exercises/${slug}/leaderboard`)).items,
    learner: (name) => ({ token: createToken(db, { role: "learner", name }, Date.now()).token }),
    /** Gives `name` attempts with those scores, oldest first. */
    async scored(name, ...scores) {
      for (const f1 of scores)
        db.run(`update attempts set f1 = ${f1}, batches = 1 where id = '${await open("cross-field", name)}'`);
    },
  };
}

describe("an attempt", () => {
  it("has a batch of its own, is scored once, and then shows its truth", async () => {
    const { send, get, open, answer } = classroom();
    const { status, body: opened } = await send("POST", "/api/exercises/scenario-orders/attempts");
    expect([status, opened]).toMatchObject([201, { rows: 1000, filename: "batch.csv" }]);
    const batch = await get(`/api/attempts/${opened.id}/batch`);
    expect(await get(`/api/attempts/${await open("scenario-orders")}/batch`)).not.toBe(batch);

    const rows = withoutId(batch);
    const { body } = await answer(opened.id, { rows });
    expect(body).toMatchObject({ passed: false, precision: 1, f1: 0.3, true_positives: 12, false_negatives: 56 });
    expect(body.truth.defects.filter(({ kind }) => kind === "missing_id").map(({ row }) => row)).toEqual(rows);
    expect((await answer(opened.id, { rows: [] })).status).toBe(409);
    expect((await get(`/api/attempts/${opened.id}`)).result).toEqual(body);
  });

  it("scores one of many submissions that race", async () => {
    const { open, answer } = classroom();
    const id = await open("cross-field");
    const answers = await Promise.all([0, 1, 2, 3].map((row) => answer(id, { rows: [row] })));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409, 409, 409]);
  });

  it("stays open after a list that cannot be read, and takes a CSV file's text", async () => {
    const { get, open, answer } = classroom();
    const id = await open("scenario-orders");
    for (const [body, status] of [
      [{ rows: [1000] }, 422],
      [{ rows: [1.5] }, 422],
      [{ rows: ["1"] }, 400],
      [{}, 400],
      [{ flagged: "row\nx\n" }, 422],
    ]) {
      expect((await answer(id, body)).status, JSON.stringify(body)).toBe(status);
    }
    const flagged = `\uFEFFrow\r\n${withoutId(await get(`/api/attempts/${id}/batch`)).join("\r\n")}`;
    expect((await answer(id, { flagged })).body.f1).toBe(0.3);
  });

  it("is not scored against a batch that is no longer the one handed out", async () => {
    const { db, open, answer } = classroom();
    const id = await open("cross-field");
    db.run("update attempts set exercise = 'tickets'");
    expect((await answer(id, { rows: [] })).body.detail).toBe("the exercise has changed since this attempt");
  });

  it("belongs to its token's holder, whatever name is given", async () => {
    const { send, get, open, answer, learner } = classroom();
    const [ana, bo] = [learner("ana"), learner("bo")];
    const id = await open("cross-field", "bo", ana);
    expect((await send("GET", `/api/attempts/${id}/batch`, undefined, bo)).status).toBe(404);
    expect((await answer(id, { rows: [] }, bo)).status).toBe(404);
    expect((await get("/api/exercises/cross-field/attempts?name=ana", bo)).items).toEqual([]);
    expect((await get("/api/exercises/cross-field/attempts", ana)).items).toMatchObject([{ id, f1: null }]);
  });
});

describe("secrets", () => {
  it.each(EXERCISES)("of $slug are in no answer that a learner gets", async ({ slug, brief, starter, solution }) => {
    const { db, send, open, learner } = classroom();
    const ana = learner("ana");
    const id = await open(slug, undefined, ana);
    const paths = ["", "/solution", "/attempts", "/leaderboard"].map((rest) => `/api/exercises/${slug}${rest}`);
    const attempt = ["", "/batch", "/batch?table=truth"].map((rest) => `/api/attempts/${id}${rest}`);
    const answers = await Promise.all([
      send("POST", `/api/exercises/${slug}/submissions`, starter, ana),
      send("POST", `/api/exercises/${slug}/submissions`, { ...starter, source: "[" }, ana),
      send("POST", `/api/attempts/${id}/submissions`, { rows: [-1] }, ana),
      ...["/api/exercises", "/api/scenarios", ...paths, ...attempt].map((path) => send("GET", path, undefined, ana)),
    ]);
    const told = JSON.stringify(answers.map(({ body, headers }) => [body, [...headers]]));
    const given = starter.source + brief;
    const ownLines = solution.source.split("\n").filter((line) => line.length > 20 && !given.includes(line.trim()));
    for (const secret of [solution.source, ...ownLines]) {
      expect(told).not.toContain(JSON.stringify(secret.trim()).slice(1, -1));
    }
    expect(told).not.toMatch(/"(seed|truth)"|[\da-f]{32}/);
    for (const { seed } of db.all("select seed from attempts where kind = 'rows'"))
      expect(seed).toMatch(/^[\da-f]{32}$/);
  });

  it("include the solution until a learner passes, or asks and leaves the ranking", async () => {
    const { send, submit, ranks } = classroom();
    const read = async (name) => (await send("GET", `/api/exercises/tickets/solution?name=${name}`)).status;
    await Promise.all([submit("ana", tickets.solution), submit("bo", tickets.starter)]);
    expect([await read("ana"), await read("bo")]).toEqual([200, 403]);
    expect((await send("POST", "/api/exercises/tickets/solution", { name: "bo" })).body).toEqual(tickets.solution);
    expect((await submit("bo", tickets.solution)).body.passed).toBe(true);
    expect(await ranks("tickets")).toEqual([{ rank: 1, name: "ana", mean_f1: 1, attempts: 1, provisional: false }]);
  });
});

describe("the leaderboard", () => {
  it("takes the mean of the last five, counts an open attempt as 0, and lets no lucky batch win", async () => {
    const { open, scored, ranks } = classroom();
    await scored("lucky", 1);
    await scored("steady", 0.1, 0.95, 0.95, 0.95, 0.95, 0.95);
    await scored("level", 0.95, 0.95, 0.95);
    await scored("choosy", 1, 1, 1);
    await open("cross-field", "choosy");
    expect((await ranks("cross-field")).map(Object.values)).toEqual([
      [1, "level", 0.95, 3, false],
      [1, "steady", 0.95, 5, false],
      [3, "lucky", 1, 1, true],
      [4, "choosy", 0.75, 4, false],
    ]);
  });
});

describe("a submission", () => {
  it("is refused if its kind, size or exercise is wrong", async () => {
    const { send, submit } = classroom();
    expect((await submit("ana", { kind: "pipeline", source: "" })).body.detail).toBe(
      "`tickets` takes `contract`, `code` or `sql`",
    );
    expect((await submit("ana", { kind: "code", source: " ".repeat(70_000) })).status).toBe(400);
    expect((await send("POST", "/api/exercises/ticket/submissions", tickets.starter)).body.errors[0].hint).toContain(
      "`tickets`",
    );
    expect((await send("POST", "/api/exercises/pipeline/attempts")).status).toBe(422);
  });

  it("may be a query, and only that where SQL is the lesson", async () => {
    const { send, get } = classroom();
    const submit = (body) => send("POST", "/api/exercises/check-as-query/submissions", body);
    const { accepts, starter } = await get("/api/exercises/check-as-query");
    expect(accepts).toEqual(["sql"]);
    expect((await submit(starter)).body).toMatchObject({ passed: false, true_positives: 72, false_positives: 0 });
    expect((await submit(tickets.solution)).status).toBe(422);
  });

  it("shows in the learner's progress and in the teacher's", async () => {
    const { get, submit, learner, tokenOf } = classroom();
    const [ana, bo] = ["ana", "bo", "cy"].map(learner);
    await submit(undefined, tickets.solution, ana);
    await submit(undefined, tickets.starter, ana);
    await submit(undefined, tickets.starter, bo);
    expect(await get("/api/exercises/tickets", ana)).toMatchObject({
      status: "passed",
      attempts: 2,
      best_f1: 1,
      latest: tickets.starter,
    });
    const { learners } = await get("/api/progress", { token: tokenOf("viewer") });
    expect(
      learners.map(({ name, exercises }) => [name, exercises.find(({ slug }) => slug === "tickets").status]),
    ).toEqual([
      ["ana", "passed"],
      ["bo", "tried"],
      ["cy", "new"],
    ]);
  });
});
