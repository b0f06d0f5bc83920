// Frictionless Table Schemas, alone or inside a data resource or a data package.

import type { Format } from "../format.ts";
import type { Part } from "../part.ts";
import { named } from "../sql.ts";
import type { Translation } from "../translation.ts";
import { readField } from "./field.ts";

/** Columns are matched by name, so `exact` is read as `equal`. */
const MATCHES = {
  exact: { extra: "block", optional: false },
  equal: { extra: "block", optional: false },
  subset: { extra: "keep", optional: false },
  superset: { extra: "block", optional: true },
  partial: { extra: "keep", optional: true },
};

/** How a file may be laid out and still be read as it is meant. The header and the separator are found. */
const DIALECT = { quoteChar: '"', doubleQuote: "true", escapeChar: "", commentChar: "", nullSequence: "" };

export const tableSchema: Format = {
  name: "table-schema",
  marks: ["fields", "resources", "schema"],

  tablesOf(file, fallbackName) {
    if (file.get("fields")) return [{ name: fallbackName, part: file }];
    const resources = file.get("resources")?.items() ?? [file];
    return resources
      .filter((part) => part.get("schema"))
      .map((part) => ({ name: part.get("name")?.text() ?? fallbackName, part }));
  },

  translate(resource, into, file) {
    const schema = resource.get("fields") ? resource : resource.need("schema");
    if (schema.kind === "scalar")
      throw schema.refusal("the schema is in another file", "Give that file as the contract.");
    const { extra, optional } = schema.get("fieldsMatch")?.items()[0]?.among(MATCHES) ?? MATCHES.exact;
    const missing = schema
      .list("missingValues")
      .map((part) => (part.kind === "map" ? part.need("value") : part).text());
    const encoding = resource.get("encoding")?.text();
    into.settings.set("description", resource.get("description")?.text()).set("extra_columns", extra);
    into.settings.set("allow_blank_lines", false);
    if (missing.some(Boolean)) into.settings.set("missing_values", missing.filter(Boolean));
    if (encoding && !/^utf-?8/i.test(encoding)) into.settings.set("encoding", encoding);

    readDialect(resource.get("dialect"), into);
    for (const field of schema.need("fields").items()) readField(field, into, optional);
    const key = schema.get("primaryKey");
    if (key?.items().length) into.rule("primary_key", key, () => into.primaryKey(key.texts()));
    for (const unique of schema.list("uniqueKeys")) {
      into.rule("unique_key", unique, () => {
        const where = unique.texts().map((column) => `${named(column)} is not null`);
        into.check({ unique: unique.texts(), where: where.join(" and ") });
      });
    }
    for (const foreign of schema.list("foreignKeys")) readForeignKey(foreign, into, file);
  },
};

function readDialect(dialect: Part | undefined, into: Translation): void {
  if (dialect?.kind !== "map") return;
  if (dialect.flag("header") === false) into.settings.set("header", false);
  for (const [key, usual] of Object.entries(DIALECT)) {
    const given = dialect.get(key) ?? dialect.get("csv")?.get(key);
    if (!given || given.text() === usual) continue;
    into.rule(`dialect.${key}`, given, () => {
      throw given.refusal("Rowgate reads plain CSV");
    });
  }
}

function readForeignKey(key: Part, into: Translation, file: Part): void {
  const columns = key.need("fields").texts();
  into.rule(`${columns.join("_")}.references`, key, () => {
    const reference = key.need("reference");
    const resource = reference.get("resource")?.text();
    const table = !resource || resource === "self" ? into.dataset : resource;
    into.foreignKey(columns, { table, columns: reference.need("fields").texts() });
    const path = file
      .list("resources")
      .find((other) => other.get("name")?.text() === table)
      ?.get("path");
    // The standard forbids a path that leaves the package's folder, and a URL is not fetched.
    const isInside = path?.kind === "scalar" && !/^[/\\~]|:|(^|[/\\])\.\.([/\\]|$)/.test(path.text());
    if (isInside && table !== into.dataset) into.companions.set(table, path.text());
  });
}
