// Checking a file and publishing it, beside each database's own loader, which checks nothing.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startPostgres } from "../apps/cli/test/servers/start.js";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { compare, ROWS, rowgate, withFolder } from "./side-by-side.js";

const { url, stop } = await startPostgres();
try {
  withFolder((folder) => {
    const [source, out, file] = ["orders.csv", "out", "shop.db"].map((name) => join(folder, name));
    const clean = join(out, "clean.csv");
    writeOrders(source, ROWS, SHAPES.plain);
    const check = (...flags) => rowgate("check", source, "-c", "bench/gate/orders.yaml", "--out", out, ...flags);
    const psql = (sql) => ["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-c", sql, `${url}/postgres`];
    const table = `${url}/postgres#orders`;
    compare({
      setUp: check("--publish", table),
      before: () => execFileSync("psql", psql("truncate orders").slice(1)),
      runners: [
        { name: "`psql`'s `\\copy` of the clean file", command: psql(`\\copy orders from '${clean}' csv header`) },
        { name: "`rowgate check`", command: check() },
        { name: "`rowgate check --publish postgres://…`", command: check("--publish", table) },
      ],
    });
    compare({
      setUp: check("--publish", `${file}#orders`),
      before: () => execFileSync("sqlite3", [file, "delete from orders"]),
      runners: [
        {
          name: "`sqlite3`'s `.import` of the clean file",
          command: ["sqlite3", file, `.import --csv --skip 1 '${clean}' orders`],
        },
        { name: "`rowgate check --publish shop.db#orders`", command: check("--publish", `${file}#orders`) },
      ],
    });
  });
} finally {
  await stop();
}
