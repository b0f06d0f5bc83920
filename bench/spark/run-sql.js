// Sends the statements of a file to Spark, and prints the rows of its queries. Usage: run-sql URL FILE

import { readFileSync } from "node:fs";
import { parseEndpoint } from "../../packages/connectors/src/spark/address.ts";
import { Session } from "../../packages/connectors/src/spark/session.ts";

const [url, file] = process.argv.slice(2);
const statements = readFileSync(file, "utf8")
  .split(/;\n/)
  .filter((text) => text.trim());
await Session.with(parseEndpoint(url), undefined, async (session) => {
  for (const statement of statements) {
    if (/^(\s|--.*)*select/.test(statement)) console.log((await session.rows(statement)).join("\n"));
    else await session.run(statement);
  }
});
