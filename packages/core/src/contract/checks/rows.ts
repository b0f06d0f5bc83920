import * as z from "zod/mini";
import { within } from "../../expression/build.ts";
import { columnsOf } from "../../expression/tree.ts";
import { code } from "../../wording.ts";
import { about, name, names } from "../options.ts";
import { defineCheck, ROW_KEYS } from "./define.ts";

function shown({ source }: { source: string }): string {
  return code(source.replace(/\s*\n\s*/g, " "));
}

export const expectation = defineCheck({
  key: "expect",
  keys: { expect: about("An expression that no row may make false.", name), ...ROW_KEYS },
  read(check, draft) {
    const [expect, where] = ["expect", "where"].map((key) => draft.condition(key, check.node(key)));
    const onFail = check.get("on_fail") ?? draft.onFail;
    if (!expect) return undefined;
    const holds = where ? within(where.tree, expect.tree) : expect.tree;
    if (columnsOf(holds).length === 0 && draft.problems.none) {
      return check.refuse("expect", "the expression reads no column", 'A name takes double quotes: "unit price".');
    }
    return {
      kind: "row",
      dimension: columnsOf(holds).length > 1 ? "consistency" : "validity",
      onFail,
      holds,
      complaint: `${shown(expect)} is false${where ? ` where ${shown(where)}` : ""}`,
      source: { expect: expect.source, where: where?.source },
    };
  },
});

export const uniqueness = defineCheck({
  key: "unique",
  keys: {
    unique: about(
      "Columns whose values, taken together, may not repeat.",
      names.check(z.minLength(1, "cannot be empty")),
    ),
    keep: about(
      "`first` keeps the first copy that passes its other rules. The default is `none`.",
      z.enum(["none", "first"]),
    ),
    ...ROW_KEYS,
  },
  read(check, draft) {
    const fields = check.parse("unique", (columns) => columns.map((column) => draft.field(column)));
    const where = draft.condition("where", check.node("where"));
    const [keepFirst, onFail] = [check.get("keep") === "first", check.get("on_fail") ?? draft.onFail];
    if (!fields) return undefined;
    if (new Set(fields).size < fields.length) return check.refuse("unique", "the key names a column twice");
    const key = fields.map(({ name, value }) => ({ name, value }));
    const source = { where: where?.source };
    return { kind: "unique", dimension: "uniqueness", onFail, key, keepFirst, where: where?.tree, source };
  },
});
