// dbt's files of properties, such as `schema.yml`.

import type { Format, Table } from "../format.ts";
import type { Part } from "../part.ts";
import { typeNamed } from "../sql.ts";
import type { Translation } from "../translation.ts";
import { columnNamed, typeColumns } from "./columns.ts";
import { periodOf, settleTypes, tableIn, writeTest } from "./generic-tests.ts";
import { testsOf } from "./test.ts";

export const dbt: Format = {
  name: "dbt",
  marks: ["models", "sources", "seeds", "snapshots"],

  tablesOf(file) {
    const tableOf = (part: Part): Table => ({ name: part.need("name").text(), part });
    const sources = file.list("sources").flatMap((source) =>
      source
        .list("tables")
        .map(tableOf)
        .map((table) => ({ ...table, alias: `${source.need("name").text()}.${table.name}` })),
    );
    return [...["models", "seeds", "snapshots"].flatMap((key) => file.list(key).map(tableOf)), ...sources];
  },

  translate(table, into, file) {
    const isEnforced = settingOf(table, "contract")?.flag("enforced") ?? false;
    const owner = settingOf(table, "meta")?.get("owner");
    into.settings
      .set("description", descriptionOf(table))
      .set("owner", owner?.kind === "scalar" ? owner.text() : undefined);
    if (isEnforced) into.settings.set("extra_columns", "block");

    const columns = table.list("columns").filter((part) => part.get("name"));
    for (const part of columns) {
      const [name, meta] = [part.need("name").text(), settingOf(part, "meta")];
      const type = part.get("data_type") ?? settingOf(table, "column_types")?.get(name);
      const isTagged = settingOf(part, "tags")
        ?.texts()
        .some((tag) => /^(contains_)?pii$/i.test(tag));
      const pii = isTagged || ["pii", "contains_pii"].some((key) => meta?.get(key)?.value === true) || undefined;
      const keys = { type: type && typeNamed(type.text()), pii, description: descriptionOf(part) };
      into.addColumn(name, part, keys, { optional: !isEnforced });
    }
    const holders = [
      ...columns.map((part) => ({ part, column: part.need("name").text() })),
      { part: table, column: undefined },
    ];
    const tests = holders.flatMap(({ part, column }) => testsOf(part, column));
    // One test may show the type of a column that an earlier one reads.
    for (const test of tests) if (!into.skips(test.name)) settleTypes(test, into);
    for (const test of tests) into.rule(test.name, test.part, () => writeTest(test, into));
    for (const { part, column } of isEnforced ? holders : []) {
      for (const constraint of part.list("constraints")) readConstraint(constraint, column, into);
    }
    for (const version of table.list("versions")) {
      if (!["columns", "tests", "data_tests"].some((key) => version.get(key))) continue;
      into.rule(`versions.${version.need("v").text()}`, version, () => {
        throw version.refusal("a version's own columns and tests are not read");
      });
    }
    const isOwn = ({ place }: Part) => place === table.place;
    readFreshness(
      table,
      file.list("sources").find((source) => source.list("tables").some(isOwn)),
      into,
    );
  },
};

/** dbt has moved many keys under `config`, and reads them in both places. */
function settingOf(part: Part | undefined, key: string): Part | undefined {
  return part?.get("config")?.get(key) ?? part?.get(key);
}

function descriptionOf(part: Part): string | undefined {
  const text = part.get("description")?.text().trim();
  return text && !text.includes("{{") ? text : undefined;
}

function readConstraint(constraint: Part, column: string | undefined, into: Translation): void {
  const type = constraint.need("type");
  into.rule(constraint.get("name")?.text() ?? [column, type.text()].filter(Boolean).join("."), constraint, () => {
    const columns = () =>
      column
        ? [column]
        : constraint
            .need("columns")
            .texts()
            .map((name) => columnNamed(name, constraint, into));
    type.among({
      not_null: () => into.constrain(columns()[0], { required: true }),
      unique: () => (column ? into.constrain(column, { unique: true }) : into.check({ unique: columns() })),
      primary_key: () => into.primaryKey(columns()),
      foreign_key() {
        into.foreignKey(columns(), {
          table: tableIn(constraint.need("to")),
          columns: constraint.need("to_columns").texts(),
        });
      },
      check() {
        const expression = constraint.need("expression");
        typeColumns(expression.text(), expression, into);
        into.check({ expect: expression.text() });
      },
    })();
  });
}

function readFreshness(table: Part, source: Part | undefined, into: Translation): void {
  const field = settingOf(table, "loaded_at_field") ?? settingOf(source, "loaded_at_field");
  // `freshness: null` on a table turns off its source's.
  const isOff = [table, ...table.list("config")].some((part) =>
    part.entries().some(({ key, value }) => key === "freshness" && value === null),
  );
  if (!source || !field || isOff) return;
  for (const [key, on_fail] of [
    ["warn_after", "warn"],
    ["error_after", "block"],
  ] as const) {
    const [limit, filter] = [key, "filter"].map(
      (inner) => settingOf(table, "freshness")?.get(inner) ?? settingOf(source, "freshness")?.get(inner),
    );
    if (!limit?.get("count")) continue;
    into.rule(`freshness.${key}`, limit, () => {
      if (filter) throw filter.refusal("freshness is measured on the whole batch, with no `filter`");
      const column = columnNamed(field.text(), field, into, "timestamp");
      into.check({ freshness: column, max_age: periodOf(limit.need("count"), limit.need("period")), on_fail });
    });
  }
}
