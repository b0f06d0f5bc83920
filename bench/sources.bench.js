// The same orders from each kind of source, at two sizes, to show that memory does not follow the rows.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CreateBucketCommand, S3Client } from "@aws-sdk/client-s3";
import { startPostgres, startS3 } from "../apps/cli/test/servers/start.js";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { measure, printTable } from "./measure.js";
import { ROWS, rowgate, withFolder } from "./side-by-side.js";

const FILES = 20;

const postgres = await startPostgres();
const s3 = await startS3();
try {
  Object.assign(process.env, s3.environment, { AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: "true" });
  await new S3Client({ forcePathStyle: true }).send(new CreateBucketCommand({ Bucket: "lake" }));
  const results = {};
  for (const rows of [ROWS / 4, ROWS]) {
    withFolder((folder) => {
      const path = (name) => join(folder, name);
      const check = (source, out, ...flags) =>
        rowgate("check", source, "-c", "bench/gate/orders.yaml", "--out", out, ...flags);
      writeOrders(path("orders.csv"), rows, SHAPES.plain);
      const tables = { SQLite: `${path("shop.db")}#orders`, PostgreSQL: `${postgres.url}/postgres#orders${rows}` };
      for (const table of Object.values(tables)) measure(check(path("orders.csv"), path("first"), "--publish", table));
      measure(check(path("orders.csv"), "s3://lake/"));
      const clean = path("first/clean.csv");
      split(clean, path("parts"));
      execFileSync("python3", ["bench/sources/workbook.py", clean, path("orders.xlsx")]);
      const files = { CSV: clean, [`a folder of ${FILES} files`]: path("parts"), "a workbook": path("orders.xlsx") };
      for (const [name, source] of Object.entries({
        ...files,
        ...tables,
        "an S3 object": "s3://lake/clean/orders.csv",
      })) {
        const { seconds, cpu_seconds, mebibytes } = measure(check(source, path("out")));
        results[name] = {
          Source: name,
          ...results[name],
          [`${rows.toLocaleString("en")} rows`]: `${seconds.toFixed(1)} s, ${cpu_seconds.toFixed(1)} s of CPU, ${Math.round(mebibytes)} MiB`,
        };
      }
    });
  }
  printTable(Object.values(results));
} finally {
  await Promise.all([postgres.stop(), s3.stop()]);
}

function split(file, folder) {
  const [header, ...lines] = readFileSync(file, "utf8").trimEnd().split("\n");
  const size = Math.ceil(lines.length / FILES);
  mkdirSync(folder);
  for (let part = 0; part < FILES; part++) {
    writeFileSync(
      join(folder, `${part}.csv`),
      `${header}\n${lines.slice(part * size, (part + 1) * size).join("\n")}\n`,
    );
  }
}
