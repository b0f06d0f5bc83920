// Every read route on 1,000 runs of 200 datasets, and on 100,000.

import { join } from "node:path";
import Libsql from "libsql";
import { CONTRACT, percentile, timeOf, upload, withServer } from "./api/server.js";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { printTable } from "./measure.js";

const [DATASETS, DAYS, COPIES, WARM_UP, REQUESTS] = [200, 5, 100, 10, 100];
const DAY = 86_400_000;

/** Chains of ten datasets, each with five daily runs. One run in 15 is blocked, and as many change the schema. */
async function record({ folder, url, send }) {
  const contractOf = (n) => `${CONTRACT.replace("orders", `d${n}`)}${n % 10 > 0 ? `upstream: [d${n - 1}]\n` : ""}`;
  writeOrders(join(folder, "orders.csv"), 1000, SHAPES.plain);
  await send("/api/datasets/d0/contract", { method: "PUT", body: contractOf(0) });
  const { report } = await upload(url, "d0", join(folder, "orders.csv"));
  for (let i = 0; i < DATASETS * DAYS; i++) {
    const [n, day] = [i % DATASETS, Math.floor(i / DATASETS)];
    const run = {
      ...report,
      id: `run-${i}`,
      dataset: `d${n}`,
      at: new Date(Date.now() - (DAYS - day) * DAY).toISOString(),
      contract: contractOf(n),
      ...(i % 15 === 0 && { status: "blocked", published: false }),
      ...(i % 15 === 7 && { source: { ...report.source, columns: [...report.source.columns, "extra"] } }),
    };
    await send("/api/runs", { method: "POST", body: JSON.stringify(run) });
  }
  return report.id;
}

/** Copies those runs and their incidents into the past. Recording each through the API would take many minutes. */
function multiply(home) {
  const db = new Libsql(join(home, "rowgate.db"), { timeout: 30_000 });
  const copy = (table, changes, only) => {
    const columns = db.prepare(`select name from pragma_table_info('${table}')`).raw().all().flat();
    db.exec(`with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${COPIES - 1})
      insert into ${table} select ${columns.map((name) => changes[name] ?? `"${name}"`)} from copies, ${table} where ${only}`);
  };
  const earlier = (time) => `${time} - n * ${DAYS * DAY}`;
  const moved = (key) => `${key} + n * 10000`;
  copy("runs", { seq: moved("seq"), id: "id || '-' || n", identity: "identity || n", at: earlier("at") }, "seq > 1");
  copy("run_details", { run: moved("run") }, "run > 1");
  const times = {
    opened_at: earlier("opened_at"),
    last_seen_at: earlier("last_seen_at"),
    resolved_at: earlier("last_seen_at"),
  };
  copy("incidents", { id: moved("id"), status: "'resolved'", ...times }, "true");
  copy("incident_runs", { incident: moved("incident"), run: moved("run") }, "run > 1");
  db.exec("pragma wal_checkpoint(truncate)");
  db.close();
}

async function compare(...servers) {
  const uploads = await Promise.all(servers.map(record));
  multiply(servers[1].home);
  const paths = [
    ...["/api/datasets", "/api/datasets?limit=200", "/api/datasets/{name}"],
    ...["metrics", "schema-changes", "contract", "contract/versions"].map((part) => `/api/datasets/{name}/${part}`),
    "/api/datasets/{name}/history?source=a&at={today}",
    ...["", "?dataset={name}", "?status=blocked", "?dataset={name}&status=failed", "/{id}"].map(
      (rest) => `/api/runs${rest}`,
    ),
    ...["quarantine", "quarantine.csv", "clean"].map((part) => `/api/runs/{upload}/${part}`),
    ...["", "?dataset={name}", "?status=unresolved", "?signal=volume", "/1"].map((rest) => `/api/incidents${rest}`),
    ...["/api/lineage", "/api/lineage?dataset={name}", "/metrics"],
  ];
  const times = servers.map(() => paths.map(() => []));
  for (let i = 0; i < WARM_UP + REQUESTS; i++) {
    for (const [place, path] of paths.entries()) {
      // The servers take turns, so that a busy spell falls on both.
      for (const [n, { send }] of servers.entries()) {
        const values = {
          name: `d${(i * 7) % DATASETS}`,
          id: `run-${i}`,
          upload: uploads[n],
          today: new Date().toISOString(),
        };
        const time = await timeOf(() => send(path.replace(/\{(\w+)\}/g, (_, key) => values[key])));
        if (i >= WARM_UP) times[n][place].push(time);
      }
    }
  }
  const [few, many] = times;
  printTable(
    paths.map((path, i) => ({
      Route: `\`${path}\``,
      "1,000 runs, median": percentile(few[i], 0.5),
      "100,000 runs, median": percentile(many[i], 0.5),
      "100,000 runs, p95": percentile(many[i], 0.95),
    })),
  );
}

await withServer((small) => withServer((large) => compare(small, large)));
