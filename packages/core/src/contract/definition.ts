// The types of a contract written in TypeScript. They follow from the keys that the loader reads.

import type * as z from "zod/mini";
import type { Monitor, Signal } from "../monitors/settings.ts";
import type { COLUMN_RULES } from "../rules/registry.ts";
import type { CheckKind } from "./checks/define.ts";
import type { CHECK_KINDS } from "./checks/registry.ts";
import type { COLUMN_KEYS } from "./columns.ts";
import type { CONTRACT_KEYS } from "./load.ts";
import type { MONITOR_KEYS, SLA_KEYS } from "./monitoring.ts";

type Loosely<Value> = Value extends readonly (infer Item)[] ? readonly Item[] : Value;
type Written<Keys> = { [Key in keyof Keys]?: Loosely<z.input<Keys[Key]>> };
type RuleKeys = { [Rule in (typeof COLUMN_RULES)[number] as Rule["key"]]: Rule["option"] };
type WrittenCheck<Kind> =
  Kind extends CheckKind<infer Key, infer Keys>
    ? Written<Kind["keys"]> & Required<Written<Pick<Keys, Key>>> & { name: string }
    : never;

export type ColumnDefinition = Written<typeof COLUMN_KEYS & RuleKeys>;
export type CheckDefinition = WrittenCheck<(typeof CHECK_KINDS)[number]>;

/** A number keeps only the digits that JavaScript does, so write `"1.10"` or a 20-digit bound as text. */
export interface ContractDefinition
  extends Written<Omit<typeof CONTRACT_KEYS, "columns" | "checks" | "sla" | "monitors">> {
  dataset: string;
  columns: Record<string, ColumnDefinition>;
  checks?: readonly CheckDefinition[];
  sla?: Written<typeof SLA_KEYS>;
  monitors?: Partial<Record<Signal, Monitor["action"] | Written<typeof MONITOR_KEYS>>>;
}
