// What a query, a reconciliation and Parquet output each add to a check of a CSV file.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { compare, ROWS, rowgate, withFolder } from "./side-by-side.js";

const CHECKS = {
  sql: "{ name: c, sql: select email from orders group by 1 having sum(line_total) > 1e9 }",
  reconcile: "{ name: c, reconcile: provider, key: [order_id], sum: [line_total] }",
};

withFolder((folder) => {
  const [source, out, provider] = ["orders.csv", "out", "provider"].map((name) => join(folder, name));
  const plain = join(import.meta.dirname, "gate/orders.yaml");
  const check = (contract, ...flags) => rowgate("check", source, "--contract", contract, "--out", out, ...flags);
  const adding = (kind) => {
    writeFileSync(join(folder, kind), `${readFileSync(plain, "utf8")}  - ${CHECKS[kind]}\n`);
    return join(folder, kind);
  };
  const clean = join(provider, "clean.csv");
  writeOrders(source, ROWS, SHAPES.plain);
  compare({
    setUp: rowgate("check", source, "--contract", plain, "--out", provider),
    output: out,
    runners: [
      { name: "`rowgate check`", command: check(plain) },
      { name: "with a `sql` check", command: check(adding("sql")) },
      { name: "with a `reconcile` check", command: check(adding("reconcile"), "--with", `provider=${clean}`) },
      { name: "with `--out-format parquet`", command: check(plain, "--out-format", "parquet") },
      {
        name: "`rowgate reconcile`",
        command: rowgate("reconcile", clean, clean, "--key", "order_id", "--sum", "line_total"),
      },
    ],
  });
});
