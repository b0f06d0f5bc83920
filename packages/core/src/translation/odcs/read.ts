// The Open Data Contract Standard, version 3.

import { readSeconds } from "../../contract/amounts.ts";
import { isTime } from "../../values/types.ts";
import { code } from "../../wording.ts";
import type { Format } from "../format.ts";
import type { Part } from "../part.ts";
import type { Target, Translation } from "../translation.ts";
import { ownKeysOf } from "./own-keys.ts";
import { columnOf, declareProperty, ELEMENT_KEYS, type Property, readProperty } from "./property.ts";
import { readQuality } from "./quality.ts";

const OBJECT_KEYS = `${ELEMENT_KEYS} dataGranularityDescription`;

export const odcs: Format = {
  name: "odcs",
  marks: ["apiVersion", "kind", "dataContractSpecification"],

  tablesOf(file) {
    const version = file.get("apiVersion");
    if (!version || !/^v?3\./.test(version.text())) {
      const hint = "Rowgate reads contracts whose `apiVersion` is v3.0.0 or a later v3.";
      throw (version ?? file).refusal("this is not version 3 of the Open Data Contract Standard", hint);
    }
    return file
      .list("schema")
      .map((part) => ({ name: part.need("name").text(), alias: part.get("physicalName")?.text(), part }));
  },

  translate(object, into, file) {
    object.allowOnly(OBJECT_KEYS);
    into.settings.set("description", object.get("description")?.text()).set("owner", ownerOf(file));
    into.settings.set("allow_absent_keys", false).set("allow_uneven_files", true);
    for (const [key, value] of Object.entries(ownKeysOf(object))) into.settings.set(key, value);

    const properties = object.list("properties").flatMap((part) => declareProperty(part, into));
    const table = { physicalName: object.get("physicalName")?.text(), columnOf: columnFinder(properties) };
    for (const property of properties) {
      const { part, column } = property;
      readProperty(property, into);
      for (const rule of part.list("quality")) readQuality(rule, { ...table, column }, into);
      for (const link of part.list("relationships")) {
        into.rule(`${column}.references`, link, () => into.foreignKey([column], targetOf(link.need("to"), file)));
      }
    }
    const key = properties.filter(({ part, parent }) => !parent && part.flag("primaryKey"));
    if (key.length > 0) into.rule("primary_key", key[0].part, () => into.primaryKey(key.map(({ column }) => column)));
    for (const rule of object.list("quality")) readQuality(rule, table, into);
    for (const link of object.list("relationships")) {
      into.rule("foreign_key", link, () => {
        into.foreignKey(targetOf(link.need("from"), file).columns, targetOf(link.need("to"), file));
      });
    }
    for (const { part, column } of properties) into.describe(column, ownKeysOf(part));
    for (const promise of file.list("slaProperties")) readServiceLevel(promise, { file, ...table }, into);
  },
};

function columnFinder(properties: Property[]): (name: string) => string {
  const columns = new Map(
    properties.filter(({ parent }) => !parent).map(({ part, column }) => [part.need("name").text(), column]),
  );
  return (name) => columns.get(name) ?? name;
}

function ownerOf(file: Part): string | undefined {
  const team = file.get("team");
  const members = team?.kind === "map" ? team.list("members") : (team?.items() ?? []);
  const owner = members.find((member) => /owner/i.test(member.get("role")?.text() ?? "") && !member.get("dateOut"));
  return (owner?.get("username") ?? (team?.kind === "map" ? team.get("name") : undefined))?.text();
}

/** Reads `table.column`, or `schema/ID/properties/ID`, or a list of either. */
function targetOf(references: Part, file: Part): Target {
  const found = references.items().map((reference) => {
    const text = reference.text();
    const byId = /^\/?schema\/([\w-]+)\/properties\/([\w-]+)$/.exec(text);
    const [, table, column] = byId ?? /^([^./#]+)\.([^/#]+)$/.exec(text) ?? [];
    const find = (parts: Part[] | undefined, wanted: string) =>
      parts?.find((part) => part.get(byId ? "id" : "name")?.text() === wanted);
    const object = find(file.list("schema"), table);
    const property = find(object?.list("properties"), column);
    if (object && property) return { table: object.need("name").text(), column: columnOf(property) };
    if (!byId && column) return { table, column };
    throw reference.refusal(`${code(text)} names no property of this file`, "Write it as `table.column`.");
  });
  if (new Set(found.map(({ table }) => table)).size !== 1) throw references.refusal("a key must be of one table");
  return { table: found[0].table, columns: found.map(({ column }) => column) };
}

interface Subject {
  file: Part;
  physicalName?: string;
  columnOf(name: string): string;
}

/** Of the service levels, only these two can be seen in batches. The standard makes neither a gate. */
function readServiceLevel(promise: Part, { file, physicalName, columnOf }: Subject, into: Translation): void {
  const property = promise.need("property").text();
  const element = (promise.get("element") ?? file.get("slaDefaultElement"))?.text();
  const [, table, name] = /^(?:([^.]+)\.)?(.+)$/s.exec(element ?? "") ?? [];
  if (table !== undefined && table !== into.dataset && table !== physicalName) return;
  const period = () => `${promise.need("value").text()}${promise.get("unit")?.text() ?? ""}`;
  if (/^(frequency|fy)$/.test(property) && !into.settings.has("sla")) {
    into.rule("sla.frequency", promise, () => {
      readSeconds(period());
      into.settings.set("sla", { every: period() });
    });
  } else if (/^(latency|ly|freshness)$/.test(property) && name && isTime(into.typeOf(columnOf(name)) ?? "string")) {
    into.rule(`sla.${property}`, promise, () =>
      into.check({ freshness: columnOf(name), max_age: period(), on_fail: "warn" }),
    );
  }
}
