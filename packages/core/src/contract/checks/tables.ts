// The checks that read whole tables.

import * as z from "zod/mini";
import { typed } from "../../expression/build.ts";
import { RowgateError } from "../../problem.ts";
import { NUMBER_TYPES } from "../../values/types.ts";
import { code } from "../../wording.ts";
import { about, action, name, names } from "../options.ts";
import { BATCH_KEYS, defineCheck } from "./define.ts";

export const query = defineCheck({
  key: "sql",
  keys: {
    sql: about("A query that returns the bad rows. If it returns `_row`, it can set them aside.", name),
    over: BATCH_KEYS.over,
    on_fail: about("The default is `block`.", action),
  },
  read(check) {
    const sql = check.get("sql");
    const [over, onFail] = [check.get("over") ?? "received", check.get("on_fail") ?? "block"];
    if (over === "clean" && onFail === "quarantine") {
      return check.refuse("over", "a query of the clean rows cannot change which they are", "Remove `over`.");
    }
    return sql === undefined ? undefined : { kind: "sql", dimension: "consistency", sql, over, onFail };
  },
});

export const reconciliation = defineCheck({
  key: "reconcile",
  keys: {
    reconcile: about("A companion table that must agree with the clean rows.", name),
    key: about("Columns whose values must come as often, and with the same sums, in both.", names),
    sum: about("Number columns whose exact sums must be equal.", names),
    as: about("What the table calls those columns, where it has other names for them.", z.record(z.string(), name)),
    on_fail: BATCH_KEYS.on_fail,
  },
  read(check, draft) {
    const table = check.get("reconcile");
    const key = check.parse("key", (columns) => columns.map((column) => draft.field(column).index)) ?? [];
    const summed = (column: string) => {
      const { index, value } = draft.field(column);
      typed(value, NUMBER_TYPES, "`sum`");
      return index;
    };
    const sum = check.parse("sum", (columns) => columns.map(summed)) ?? [];
    const renaming = ([column, other]: [string, string]): [string, string] => {
      const field = draft.field(column);
      if ([...key, ...sum].includes(field.index)) return [field.name, other];
      throw new RowgateError({ message: `${code(column)} is in neither \`key\` nor \`sum\`` });
    };
    const renamed = check.parse("as", (given) => Object.entries(given).map(renaming)) ?? [];
    const onFail = check.get("on_fail") ?? "block";
    if (table === undefined) return undefined;
    return { kind: "reconcile", dimension: "accuracy", table, key, sum, renamed, onFail };
  },
});
