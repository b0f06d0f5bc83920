import { readdirSync, rmSync } from "node:fs";
import { PassThrough } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { scratch } from "./built.ts";
import { servedIn } from "./served.ts";

const CONTRACT = "dataset: stock\ncolumns:\n  sku: { unique: true }\n  qty: { type: integer, min: 0 }\n";
const OUTPUTS = ["clean.csv", "quarantine.csv", "report.json"];
const MOMENTS = 20;
/** These start dozens of processes one after another, which is slow on a busy machine. */
const BUSY = { timeout: 600_000 };

/** One row in fifty is bad. Every row bears the batch's name, so each output shows which batch it is of. */
function batch(name, rows) {
  const lines = Array.from({ length: rows }, (_, i) => `${name}-${i},${(i % 50) - 1}\n`);
  const clean = `sku,qty\n${lines.filter((_, i) => i % 50 > 0).join("")}`;
  return { name, rows, text: `sku,qty\n${lines.join("")}`, clean };
}

/** The batch that each output is the whole of, in the order in which they take their names. */
function originsOf({ read }, batches) {
  const [clean, quarantine, report] = OUTPUTS.map((name) => read(`out/${name}`));
  const setsAside = ({ name, rows }) => quarantine.split(`,${name}-`).length - 1 === rows / 50;
  return [
    batches.find((batch) => setsAside(batch) && quarantine.endsWith(",-1,\n"))?.name,
    batches.find((batch) => batch.clean === clean)?.name,
    JSON.parse(report).source.name,
  ].join();
}

function placeWith(batches) {
  const place = scratch({ "c.yaml": CONTRACT, ...Object.fromEntries(batches.map(({ name, text }) => [name, text])) });
  return { ...place, check: (name) => place.start("check", name, "-c", "c.yaml", "--out", "out") };
}

describe("rowgate check", BUSY, () => {
  it("leaves whole outputs whenever it is killed, and the next run sweeps up", async () => {
    const batches = [batch("old", 50), batch("new", 100_000)];
    const place = placeWith(batches);
    const started = performance.now();
    await place.check("new").ended;
    const duration = performance.now() - started;
    await place.check("old").ended;

    for (let moment = 1; moment <= MOMENTS; moment++) {
      const { child, ended } = place.check("new");
      // The moments crowd towards the end, where files are written.
      await Promise.race([ended, setTimeout(duration * Math.sqrt(moment / MOMENTS))]);
      child.kill("SIGKILL");
      await ended;
      expect(["old,old,old", "new,old,old", "new,new,old", "new,new,new"]).toContain(originsOf(place, batches));

      expect(await place.check("old").ended).toMatchObject({ status: 0, stderr: "" });
      expect(readdirSync(place.path("out"))).toEqual(OUTPUTS);
      expect([place.contents("tmp"), place.contents(".rowgate/incoming")]).toEqual([{}, {}]);
    }
    expect(originsOf(place, batches)).toBe("old,old,old");
  });

  it("changes nothing when it is killed with all three files written, and is swept up after", async () => {
    const batches = [batch("old", 50), batch("new", 50)];
    const place = placeWith(batches);
    await place.check("old").ended;
    const othersTurn = "out/.rowgate-elsewhere-1-1-a.turn";
    place.write(othersTurn, "");
    const { child, ended } = place.check("new");
    await vi.waitUntil(
      () => readdirSync(place.path("out")).filter((name) => name.endsWith(".tmp")).length === 3,
      50_000,
    );
    child.kill("SIGKILL");
    await ended;
    expect(originsOf(place, batches)).toBe("old,old,old");
    rmSync(place.path(othersTurn));
    await place.check("new").ended;
    expect(readdirSync(place.path("out"))).toEqual(OUTPUTS);
  });

  it("leaves the three files of one run when six share a folder", async () => {
    const batches = [..."abcdef"].map((name) => batch(name, 1000));
    const place = placeWith(batches);
    const endings = await Promise.all(batches.map(({ name }) => place.check(name).ended));
    expect(endings).toMatchObject(batches.map(() => ({ status: 0, stderr: "" })));
    expect(originsOf(place, batches)).toMatch(/^(.),\1,\1$/);
    expect(readdirSync(place.path("out"))).toEqual(OUTPUTS);
  });
});

describe("rowgate serve", BUSY, () => {
  it("keeps all that it has answered, and nothing half done, whenever it is killed", async () => {
    const place = scratch();
    const { text, clean, rows } = batch("sent", 20_000);
    const answered = { runs: [], learners: [] };
    const serve = () => servedIn(place, "--time-limit", "600");
    let server = await serve();
    await server.send("PUT", "/api/datasets/stock/contract", CONTRACT);

    for (let moment = 0; moment < 3; moment++) {
      const { send, child, ended } = server;
      const upload = (body) => send("POST", "/api/datasets/stock/batches", body);
      const submit = (name, source) =>
        send("POST", "/api/exercises/tickets/submissions", JSON.stringify({ name, kind: "code", source }));
      const stalled = new PassThrough();
      stalled.write(text);
      const before = answered.runs.length;
      const work = Promise.allSettled([
        upload(stalled),
        submit("runaway", "for (;;);"),
        (async () => {
          for (;;) answered.runs.push((await upload(text)).body.id);
        })(),
        (async () => {
          for (;;) {
            const name = `learner ${answered.learners.length}`;
            await submit(name, "function validate() { return []; }");
            answered.learners.push(name);
          }
        })(),
      ]);
      await vi.waitUntil(() => answered.runs.length > before && answered.learners.length > 0, BUSY);
      await setTimeout(moment * 200);
      child.kill("SIGKILL");
      // Its processes share its standard error, which so ends only when all are gone.
      expect((await ended).stderr).toBe("");
      stalled.destroy();
      await work;
      server = await serve();
      expect(readdirSync(place.path(".rowgate/incoming"))).toEqual([]);
    }

    const runs = (await server.get("/api/runs")).items;
    expect(runs.map(({ id }) => id)).toEqual(expect.arrayContaining(answered.runs));
    for (const { id } of runs) {
      expect((await server.get(`/api/runs/${id}/clean`)) === clean).toBe(true);
      expect((await server.get(`/api/runs/${id}/quarantine.csv`)).split(",sent-")).toHaveLength(rows / 50 + 1);
    }
    const board = (await server.get("/api/exercises/tickets/leaderboard")).items;
    expect(board.map(({ name }) => name)).toEqual(expect.arrayContaining(answered.learners));
  });
});
