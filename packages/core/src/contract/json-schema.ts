// The JSON Schema of contracts, for editors. A run never loads this.

import * as z from "zod/mini";
import { SIGNALS } from "../monitors/settings.ts";
import { CHECK_KINDS } from "./checks/registry.ts";
import { COLUMN_KEYS } from "./columns.ts";
import { CONTRACT_KEYS } from "./load.ts";
import { MONITOR_KEYS, SLA_KEYS } from "./monitoring.ts";
import type { Keys } from "./section.ts";

function mapping(keys: Keys, ...required: string[]) {
  const shape = Object.entries(keys).map(([key, schema]) => [
    key,
    required.includes(key) ? schema : z.optional(schema),
  ]);
  return z.strictObject(Object.fromEntries(shape));
}

/** The loader walks these keys itself, so `CONTRACT_KEYS` has only their descriptions. */
function describedAs(key: keyof typeof CONTRACT_KEYS, schema: z.ZodMiniType): z.ZodMiniType {
  return schema.check(z.meta({ ...z.globalRegistry.get(CONTRACT_KEYS[key]) }));
}

/** It knows the keys and their shapes. Only the loader can check expressions, and values against a column's type. */
export function contractJsonSchema(): z.core.JSONSchema.BaseSchema {
  const column = z.nullable(mapping(COLUMN_KEYS));
  const check = z.union(CHECK_KINDS.map(({ key, keys }) => mapping(keys, "name", key)));
  const columns = describedAs("columns", z.record(z.string(), column));
  const checks = describedAs("checks", z.array(check));
  const { every, ...daily } = SLA_KEYS;
  const sla = describedAs("sla", z.union([mapping(daily, "ready_by"), mapping({ every }, "every")]));
  const monitor = z.union([MONITOR_KEYS.action, mapping(MONITOR_KEYS)]);
  const monitors = describedAs("monitors", mapping(Object.fromEntries(SIGNALS.map((signal) => [signal, monitor]))));
  const contract = mapping({ ...CONTRACT_KEYS, columns, checks, sla, monitors }, "dataset", "columns");
  return { title: "Rowgate contract", ...z.toJSONSchema(contract, { target: "draft-7", io: "input" }) };
}
