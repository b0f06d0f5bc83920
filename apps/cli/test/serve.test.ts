import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { PassThrough, Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import writeXlsx from "write-excel-file/node";
import { served } from "./served.ts";

const PEOPLE = `dataset: people
max_quarantined: 50%
columns:
  id: { type: integer }
  contact.email: { pii: true, may_be_absent: true }
  contact.city: { may_be_absent: true }
`;
/** On text that never repeats itself, each character takes the matcher to a new state of thousands of steps. */
const RUNAWAY = "dataset: people\ncolumns:\n  id: { pattern: '[01]*1[01]{999}[01]{999}[01]{999}[01]{999}' }\n";
const ENDLESS = `${PEOPLE}checks: [{ name: q, sql: "select 1 from range(1000000000000000) having sum(hash(range)) = 0" }]`;
const GREEDY = `${PEOPLE}checks: [{ name: q, sql: "select 1 from range(100) where md5(repeat(range::text, 400000000)) = ''" }]`;
const napping = (ms) => `${PEOPLE}checks: [{ name: q, sql: "from batch where sleep_ms(${ms} + id) is not null" }]`;
const NEVER_REPEATING = Array.from({ length: 60_000 }, (_, i) => i.toString(2)).join("");

function childOf(parent) {
  const parentOf = (pid) =>
    readFile(`/proc/${pid}/status`, "utf8").then(
      (text) => Number(/PPid:\s*(\d+)/.exec(text)[1]),
      () => 0,
    );
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  return Promise.all(pids.map(parentOf)).then((parents) => pids[parents.indexOf(parent)]);
}

async function withContract(contract, ...flags) {
  const server = await served({}, ...flags);
  await server.send("PUT", "/api/datasets/people/contract", contract);
  const upload = (body, query = "") => server.send("POST", `/api/datasets/people/batches?${query}`, body);
  const uploading = (count) =>
    vi.waitFor(async () => expect(await server.get("/metrics")).toContain(`rowgate_uploads ${count}\n`), 60_000);
  return { ...server, upload, uploading };
}

describe("rowgate serve", () => {
  it.each([
    ["1.1", "200"],
    ["1.0", "401"],
  ])("answers HTTP/%s with %s, since only a proxy speaks the older one", async (version, status) => {
    const { host, hostname, port } = new URL((await served({})).url);
    const socket = connect(port, hostname);
    socket.write(`GET /api/runs HTTP/${version}\r\nHost: ${host}\r\nConnection: close\r\n\r\n`);
    expect((await text(socket)).split(" ")[1]).toBe(status);
  });

  // Only root can start a process as another user.
  it.runIf(process.platform === "linux" && process.getuid() === 0)(
    "asks another user of the machine for a token",
    async () => {
      const { url } = await served();
      const ask = ["-sw", "%{http_code}", "-o", "/dev/null", "--noproxy", "*", `${url}/api/runs`];
      const statusFor = (uid) => spawnSync("curl", ask, { uid, encoding: "utf8" }).stdout;
      expect([0, 65534].map(statusFor)).toEqual(["200", "401"]);
    },
  );

  it("serves its reference from its own port, and stops when asked", async () => {
    const { get, send, child, ended } = await served();
    const links = (await get("/api/docs")).match(/(?<=(src|href)=")[^"]+/g).filter((link) => link !== "data:,");
    expect(links).toHaveLength(2);
    for (const link of links) expect((await send("GET", link)).status).toBe(200);
    child.kill("SIGTERM");
    expect(await ended).toEqual({ status: 0, signal: null, stderr: "" });
  });

  it("needs a token once it is told that people reach it elsewhere, as through a proxy that adds no header", async () => {
    const { send, tokenOf } = await served({}, "--url", "https://rowgate.example.com");
    expect((await send("GET", "/api/runs")).status).toBe(401);
    expect((await send("GET", "/api/runs", undefined, tokenOf("viewer"))).status).toBe(200);
  });

  it("says so when its port is taken", async () => {
    const { url, rowgate } = await served();
    expect(rowgate("serve", "--port", new URL(url).port)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("the port is in use"),
    });
  });
});

describe("an upload", () => {
  it("may be a workbook, whose sheet follows its name", async () => {
    const { upload, get } = await withContract(PEOPLE);
    const sheets = ["Old", "New"].map((sheet, id) => ({ sheet, data: [["id"], [id + 1]] }));
    const { body } = await upload(await writeXlsx(sheets).toBuffer(), "filename=people.xlsx%23New");
    expect(await get(`/api/runs/${body.id}/clean`)).toMatch(/^id.*\n2/);
  });

  it("is checked, recorded at its time, and kept for download", async () => {
    const { upload, get, path } = await withContract(PEOPLE);
    const { status, body } = await upload(gzipSync("id\n1\nx\n"), "filename=monday.csv.gz&at=2026-01-05");
    expect([status, body.report]).toMatchObject([
      201,
      { at: "2026-01-05T00:00:00Z", status: "quarantined", source: { name: "monday.csv.gz" } },
    ]);
    expect(await get(`/api/runs/${body.id}/clean`)).toMatch(/^id.*\n1,*\n$/);
    expect((await get(`/api/runs/${body.id}/quarantine`)).items).toMatchObject([{ record: { id: "x" } }]);
    expect(readdirSync(path(".rowgate/incoming"))).toEqual([]);
  });

  it("has its pii masked in each format of download, for all but admins", async () => {
    const { upload, get, tokenOf } = await withContract(PEOPLE);
    const record = '{"id":12345678901234567890,"contact":{"email":"secret","city":"{Pune"}}';
    const sources = {
      "a.csv": "id,contact.email,contact.city\n12345678901234567890,secret,{Pune\n",
      "a.jsonl": `${record}\n${record}\n`,
      "a.json": `[${record},${record}]`,
      "indented.json": `[\n${record.replaceAll(",", ",\n  ")},\n${record.replace("}}", "\n}\n}")}\n]`,
    };
    const ids = [];
    for (const [name, content] of Object.entries(sources))
      ids.push((await upload(content, `filename=${name}`)).body.id);
    const [admin, viewer] = ["admin", "viewer"].map(tokenOf);
    const bare = (text) => text.replace(/\s/g, "");
    for (const id of ids) {
      const whole = await get(`/api/runs/${id}/clean`, admin);
      expect(whole).toContain("secret");
      expect(bare(await get(`/api/runs/${id}/clean`, viewer))).toBe(bare(whole).replaceAll("secret", "***"));
    }
  });

  it("reads another dataset's latest clean upload, and never a file that a local run's contract named", async () => {
    const { upload, send, write, rowgate } = await withContract(PEOPLE);
    write("people.csv", "id\n7\n");
    write("visits.csv", "who\n7\n");
    write(
      "visits.yaml",
      "dataset: visits\nmax_quarantined: 100%\nwith: { people: ./people.csv }\ncolumns: { who: { type: integer, references: people.id } }",
    );
    expect(rowgate("check", "visits.csv", "-c", "visits.yaml").status).toBe(0);
    const visit = () => send("POST", "/api/datasets/visits/batches", "who\n1\n2\n7\n");
    expect(await visit()).toMatchObject({ status: 409, body: { errors: [{ field: "with.people" }] } });
    await upload("id\n1\n2\n");
    await upload("id\n2\n");
    expect((await visit()).body.rows).toEqual({ received: 3, clean: 1, quarantined: 2 });
  });

  it("gets a problem that shows none of the server's paths when it cannot be read", async () => {
    const { upload, folder, get } = await withContract(PEOPLE);
    const { status, body } = await upload(gzipSync("id\n1\n".repeat(100)).subarray(0, 20), "filename=cut.csv.gz");
    expect([status, body.detail]).toEqual([422, expect.stringContaining("damaged or cut short")]);
    expect(JSON.stringify([body, await get("/api/runs")])).not.toContain(folder);
    expect((await upload("id\n1\n", "filename=../a.csv")).body.errors[0].field).toBe("filename");
  });

  it("gets 413 past the limit, whether or not it says its size", async () => {
    const { upload, get } = await withContract(PEOPLE, "--max-upload", "1MB");
    const piece = Buffer.from("1\n".repeat(50_000));
    expect((await upload(Buffer.concat(Array(30).fill(piece)))).status).toBe(413);
    expect((await upload(Readable.from(Array(30).fill(piece)))).status).toBe(413);
    expect((await get("/api/runs")).items).toEqual([]);
  });

  it("gets 429 while the queue is full, and leaves no run when it is cut short", async () => {
    const { upload, uploading, get } = await withContract(PEOPLE, "--max-queue", "1");
    const slow = new PassThrough();
    slow.write("id\n1\n");
    const first = upload(slow).catch(() => "cut");
    await uploading(1);
    expect((await upload("id\n1\n")).status).toBe(429);
    slow.destroy(new Error("the line dropped"));
    expect(await first).toBe("cut");
    await uploading(0);
    expect((await upload("id\n1\n")).status).toBe(201);
    expect((await get("/api/runs")).items).toHaveLength(1);
  });

  it("is stopped at the time limit when its pattern runs away, while the server goes on answering", async () => {
    const { upload, uploading, get } = await withContract(RUNAWAY, "--time-limit", "3");
    const stuck = upload(`id\n${NEVER_REPEATING}\n`);
    await uploading(1);
    expect(await Promise.race([stuck, get("/api/health")])).toEqual({ status: "ok" });
    expect(await stuck).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining("time limit of 3 seconds") },
    });
    expect((await get("/api/runs")).items).toMatchObject([{ status: "failed" }]);
  });

  it("is stopped at the time limit when its query never ends", async () => {
    const { upload } = await withContract(ENDLESS, "--time-limit", "3");
    expect((await upload("id\n1\n")).body.detail).toContain("time limit of 3 seconds");
  });

  it.runIf(process.platform === "linux")("is not stopped for the time that it is kept from a core", async () => {
    const { upload, child } = await withContract(napping(1000), "--time-limit", "3");
    const answer = upload("id\n1\n");
    const check = await vi.waitUntil(() => childOf(child.pid), { timeout: 60_000, interval: 5 });
    await setTimeout(700);
    process.kill(check, "SIGSTOP");
    await setTimeout(3500);
    process.kill(check, "SIGCONT");
    expect((await answer).body.status).toBe("passed");
  });

  it("is stopped all the same if it only waits", async () => {
    const { upload } = await withContract(napping(600_000), "--time-limit", "1");
    expect((await upload("id\n1\n")).body.detail).toContain("time limit of 1 second");
  });

  it("is stopped at the memory limit, which no limit of the query's own engine holds it to", async () => {
    const { upload, get } = await withContract(GREEDY, "--time-limit", "60", "--memory-limit", "250MiB");
    expect(await upload("id\n1\n")).toMatchObject({
      status: 422,
      body: { detail: expect.stringContaining("250 MiB") },
    });
    expect((await get("/api/runs")).items).toMatchObject([{ status: "failed" }]);
  });

  it.each([
    ["query", ENDLESS, "1"],
    ["pattern", RUNAWAY, NEVER_REPEATING.repeat(4)],
  ])("leaves no %s running when the server is killed", async (_, contract, id) => {
    const { upload, uploading, child } = await withContract(contract, "--time-limit", "60");
    const stuck = upload(`id\n${id}\n`).catch(() => "cut");
    await uploading(1);
    await setTimeout(2000);
    // The check's process shares the server's standard error, which so ends only when both are gone.
    const gone = once(child.stderr, "end");
    child.kill("SIGKILL");
    await gone;
    expect(await stuck).toBe("cut");
  });
});

describe("another dataset's pii column", () => {
  async function withPeople(filename, content) {
    const server = await withContract(PEOPLE, "--time-limit", "60");
    expect((await server.upload(content, `filename=${filename}`)).status).toBe(201);
    const [admin, writer] = ["admin", "writer"].map(server.tokenOf);
    async function visit(rest, token = writer) {
      const contract = `dataset: visits\nwith: { known: people }\n${rest}`;
      await server.send("PUT", "/api/datasets/visits/contract", contract, writer);
      return server.send("POST", "/api/datasets/visits/batches", "id,contact.email\n7,guess\n", token);
    }
    return { visit, admin };
  }
  const CSV = "id,contact.email,contact.city,note\n7,secret,Pune,secret\n";
  const query = (sql) => `columns: { id: {} }\nchecks: [{ name: q, sql: '${sql}' }]`;
  const lacking = { status: 422, body: { errors: [{ hint: expect.stringContaining("leaves out the `pii`") }] } };

  it.each([
    ["a.csv", CSV],
    ["a.jsonl", '{"id":7,"contact":{"email":"secret","city":"Pune"},"note":"secret"}\n'],
  ])("is left out of what a query reads from %s, whoever uploads", async (filename, content) => {
    const { visit, admin } = await withPeople(filename, content);
    const onlyTheOthers =
      'from known where id = 7 and "contact.city" = $$Pune$$ and 2 = (select count(*) from (describe known))';
    const { body } = await visit(query(onlyTheOthers), admin);
    expect(body.report.checks.find(({ id }) => id === "q").message).toBe("the query returns 1 row");
  });

  it("cannot be named by a query or a reconciliation", async () => {
    const { visit } = await withPeople("a.csv", CSV);
    expect(await visit(query('select "contact.email" from known'))).toMatchObject(lacking);
    const reconcile = "columns: { contact.email: {} }\nchecks: [{ name: r, reconcile: known, key: [contact.email] }]";
    expect(await visit(reconcile)).toMatchObject(lacking);
  });

  it("is looked up by an admin's upload alone", async () => {
    const { visit, admin } = await withPeople("a.csv", CSV);
    const reference = "columns: { contact.email: { references: known.contact.email } }";
    expect(await visit(reference)).toMatchObject(lacking);
    expect((await visit(reference, admin)).body.rows).toEqual({ received: 1, clean: 0, quarantined: 1 });
    expect((await visit("columns: { id: { references: known.id } }")).body.status).toBe("passed");
  });
});
