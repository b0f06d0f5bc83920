import { code, listed, RowgateError, type Source, suggest } from "@rowgate/core";
import { tableSource } from "../delimited-text.ts";
import type { Named, Sources } from "../files/source.ts";
import { identifier } from "../identifier.ts";
import { type Connection, connect, plainly, refusal, rowsOf, textOf } from "./connection.ts";

export async function openSqlite(sources: Sources, path: string, opening: Named): Promise<Source> {
  const { name, fragment, where } = opening;
  let db: Connection | undefined;
  try {
    db = connect(path, "ro");
    // One snapshot gives the columns and the rows.
    db.exec("pragma trusted_schema = off; begin");
    const table = tableIn(db, fragment, name);
    const columns = rowsOf(db, "select name, type from pragma_table_xinfo(?) where hidden <> 1", [table]);
    const names = columns.map(([name]) => String(name));
    const typed = names.map(() => false);
    // A column has no one type, so its values say whether they are in the standard spelling.
    const isTime = columns.map(([, type]) => /date|time/i.test(String(type)));
    const seen = (field: number, value: number | string) => {
      typed[field] ||= typeof value === "number" || (isTime[field] && /^\d{4}-\d\d-\d\d/.test(value));
    };
    const filter = where === undefined ? "" : ` where (${where}\n)`;
    const holdsUtf8 = String(rowsOf(db, "pragma encoding")) === "UTF-8";
    const values = names.map((name) => plainly(identifier(name), holdsUtf8));
    const text = await sources.spool(
      textOf(db, `select ${values.join(", ")} from ${identifier(table)}${filter}`, seen),
    );
    return { ...tableSource(name, text, names, typed), origin: { format: "sqlite" } };
  } catch (error) {
    throw refusal(`cannot read ${name}`, error);
  } finally {
    if (db?.inTransaction) db.exec("rollback");
    db?.close();
  }
}

function tableIn(db: Connection, wanted: string | undefined, file: string): string {
  const all = rowsOf(
    db,
    "select name, type from sqlite_schema where type in ('table', 'view') and name not glob 'sqlite_*'",
  );
  const names = all.map(([name]) => String(name));
  const found = wanted ? names.find((name) => name.toLowerCase() === wanted.toLowerCase()) : undefined;
  if (found !== undefined) return found;
  if (wanted) {
    throw new RowgateError({
      message: `the database has no table ${code(wanted)}`,
      hint: suggest(wanted, names),
      place: { file },
    });
  }
  if (all.length === 1 && all[0][1] === "table") return names[0];
  const message = names.length > 0 ? `the database has ${listed(names.map(code))}` : "the database has no table";
  throw new RowgateError({
    message,
    hint: names.length > 0 ? `Name one, as in \`${file}#${names[0]}\`.` : undefined,
    place: { file },
  });
}
