// Each archive is a workspace as a released version left it, by the steps in make.js.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import Libsql from "libsql";
import { expect, it } from "vitest";
import { scratch } from "../built.ts";
import { servedIn } from "../served.ts";

function unpacked(archive) {
  const files = Object.entries(unzipSync(readFileSync(join(import.meta.dirname, archive))));
  return scratch(Object.fromEntries(files.map(([name, bytes]) => [name.replace(/^home/, ".rowgate"), bytes])));
}

function rowCounts({ path }) {
  const db = new Libsql(path(".rowgate/rowgate.db"));
  const values = (query) => db.prepare(query).raw().all().flat();
  const tables = values("select name from sqlite_master where type = 'table' and name <> 'migrations'");
  const counts = Object.fromEntries(tables.map((table) => [table, values(`select count(*) from ${table}`)[0]]));
  expect([values("pragma integrity_check"), values("pragma foreign_key_check")]).toEqual([["ok"], []]);
  db.close();
  return counts;
}

const archives = readdirSync(import.meta.dirname).filter((name) => name.endsWith(".zip"));

it.each(archives)("opens the workspace of %s whole, and goes on with it", async (archive) => {
  const place = unpacked(archive);
  const before = rowCounts(place);
  expect(Object.keys(before).filter((table) => before[table] === 0)).toEqual([]);
  expect(place.rowgate("alert", "list").stdout).toContain("503");
  expect(rowCounts(place)).toMatchObject(before);
  // Its receiver is long gone, and something else may have the port.
  expect(place.rowgate("alert", "remove", "1").status).toBe(0);

  const { send } = await servedIn(place);
  const get = async (path) => {
    const { status, body } = await send("GET", `/api/${path}`, undefined, place.read("token.txt"));
    expect([path, status]).toEqual([path, 200]);
    return body;
  };
  const runs = (await get("runs")).items.toReversed();
  expect(runs.map(({ status }) => status)).toEqual([...Array(4).fill("quarantined"), "blocked", "failed", "passed"]);
  for (const { id } of runs) for (const part of ["", "/briefing"]) await get(`runs/${id}${part}`);
  expect((await get(`runs/${runs[0].id}/quarantine`)).items).toMatchObject([{ record: { email: "b@example.com" } }]);
  expect(await get(`runs/${runs.at(-1).id}/clean`)).toBe("sku\nA\nB\n");
  for (const part of ["", "/metrics", "/schema-changes", "/contract"]) await get(`datasets/orders${part}`);
  expect((await get("datasets/orders/contract/versions")).items).toHaveLength(2);
  expect(await get("incidents/1")).toMatchObject({ signal: "schema", note: "Asked" });
  expect(JSON.stringify(await get("lineage"))).toContain("checkout");
  expect((await get("exercises")).items).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ slug: "tickets", status: "passed" }),
      expect.objectContaining({ slug: "keep-first", saw_solution: true }),
    ]),
  );

  expect(place.rowgate("monitor").stdout).toContain("Recorded 1 run");
  const batch = "id,total,email,zone\n1,2.00,a@example.com,north\n";
  const { body } = await send("POST", "/api/datasets/orders/batches?at=2026-08-05", batch, place.read("token.txt"));
  expect(JSON.stringify(body.report.monitors)).toContain("`zone` is new");
});
