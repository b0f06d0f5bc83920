// Has a database answer the `sql` checks.

import { fieldsOf, type SqlRule } from "../contract/model.ts";
import { RowgateError } from "../problem.ts";
import type { Source, Table } from "../records/layout.ts";
import { code, counted } from "../wording.ts";
import { type Companions, firstUnreadLine, readCompanion } from "./companion.ts";
import type { Answer, Database, Staged } from "./database.ts";
import type { Host } from "./host.ts";
import { absentColumns } from "./plan.ts";
import { type Read, totalOf } from "./read.ts";
import { stage } from "./stage.ts";

/** Whether a query may read the table. Only a database can tell for sure. */
export function mentions({ sql }: SqlRule, table: string): boolean {
  const name = table.replaceAll('"', '""').replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`(?<!\\w)${name}(?!\\w)`, "i").test(sql);
}

export function needDatabase(database: Database | undefined, what: string): Database {
  if (database) return database;
  const hint = "Run it with the command, the library or the server.";
  throw new RowgateError({ message: `${what} needs DuckDB, which is not here`, hint });
}

/** By id. None is run on a source that lacks a column. */
export async function answerQueries(
  host: Host,
  read: Read,
  over: SqlRule["over"],
  given: { companions: Companions; database?: Database },
): Promise<Map<string, Answer>> {
  const { contract, now } = read.plan;
  const rules = contract.rules.filter((rule): rule is SqlRule => rule.kind === "sql" && rule.over === over);
  const lacksColumn = [...absentColumns(read.plan)].some((column) => !contract.columns[column].mayBeAbsent);
  if (rules.length === 0 || lacksColumn) return new Map();

  const database = needDatabase(given.database, `the query ${code(rules[0].id)}`);
  const companions = new Map<string, Staged | Table>();
  for (const [table, source] of given.companions) {
    if (table === contract.dataset || !rules.some((rule) => mentions(rule, table))) continue;
    companions.set(table, source.table ?? (await stageCompanion(host, read, table, source, database)));
  }
  const batch = await stage(host, read, over, database.spool());
  const hasPii = fieldsOf(contract).some(({ pii }) => pii);
  // Only a companion's own contract says which of its columns are `pii`.
  const readsCompanion = (rule: SqlRule) => [...companions.keys()].some((table) => mentions(rule, table));
  const withheld = rules.filter((rule) => hasPii || readsCompanion(rule)).map(({ id }) => id);
  const answers = await database.answer({ dataset: contract.dataset, batch, companions, rules, now, withheld });
  for (const [index, answer] of answers.entries()) {
    if (!("flagged" in answer) || answer.flagged.every((row) => row >= 0 && row < read.rows)) continue;
    throw new RowgateError({ message: `the query ${code(rules[index].id)} returns a \`_row\` that the batch lacks` });
  }
  return new Map(rules.map(({ id }, index) => [id, answers[index]]));
}

/** A query could pass for want of a record, so every one must be read. */
async function stageCompanion(host: Host, { plan }: Read, table: string, source: Source, database: Database) {
  const read = await readCompanion(host, plan, { table, source, columns: [], keepsExtras: true });
  const malformed = totalOf(read, "malformed");
  const place = { file: source.name, line: firstUnreadLine(host, read) };
  if (malformed > 0) {
    const message = `the table ${code(table)} has ${counted(malformed, "malformed record")}`;
    throw new RowgateError({ message, hint: "Check it with a contract of its own to find them.", place });
  }
  if (read.plan.binding.extras.length === 0) {
    throw new RowgateError({ message: `the table ${code(table)} is empty, and names no column`, place });
  }
  return stage(host, read, "received", database.spool());
}
