// Types as SQL must spell them. Spark describes a struct with its fields' names bare, whatever they hold.

import { SPARK } from "@rowgate/core/sql";
import type { Session } from "./session.ts";

export interface Typed {
  name: string;
  type: string;
}

export async function columnsOf(session: Session, query: string): Promise<Typed[]> {
  const columns = await session.describe(query);
  const from = `(${query}) as whole(${columns.map((_, i) => `c${i}`)})`;
  return Promise.all(
    columns.map(async ({ name, type }, i) => ({ name, type: await spelled(session, type, `c${i}`, from) })),
  );
}

/** Spark casts a struct by position, so values would change names if these differed. */
export function haveSameFields(a: string, b: string): boolean {
  const [first, second] = [a, b].map((type) => String(type.toLowerCase().match(/`(?:[^`]|``)*`/g)));
  return first === second;
}

async function spelled(session: Session, type: string, value: string, from: string): Promise<string> {
  if (!type.includes("struct<")) return type;
  const parts = (items: string) => columnsOf(session, `select ${items} from ${from}`);
  if (type.startsWith("struct<")) {
    return `struct<${(await parts(`${value}.*`)).map(({ name, type }) => `${SPARK.identifier(name)}:${type}`)}>`;
  }
  const [kind, items] = type.startsWith("map<")
    ? ["map", `map_keys(${value})[0], map_values(${value})[0]`]
    : ["array", `${value}[0]`];
  return `${kind}<${(await parts(items)).map(({ type }) => type)}>`;
}
