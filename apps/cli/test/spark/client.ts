import { parseEndpoint } from "../../../../packages/connectors/src/spark/address.ts";
import { Session } from "../../../../packages/connectors/src/spark/session.ts";

export function withSession(url, use) {
  return Session.with(parseEndpoint(url), undefined, use);
}

export function runSql(url, ...statements) {
  return withSession(url, async (session) => {
    for (const statement of statements) await session.run(statement);
  });
}
