import * as z from "zod/mini";
import type { Node } from "../document.ts";
import type { Draft } from "../draft.ts";
import { DIMENSIONS, type Dimension, type Rule } from "../model.ts";
import { about, action, name, text } from "../options.ts";
import { type Keys, Section } from "../section.ts";

export const CHECK_KEYS = {
  name: about("Its id in reports and in the quarantine.", name),
  description: about("Why it matters.", text),
  dimension: about("The side of quality that it measures.", z.enum(DIMENSIONS)),
};

export const ROW_KEYS = {
  where: about("Limits it to the rows where this expression is true.", name),
  on_fail: about("The default is the contract's `on_fail`.", action),
};

export const BATCH_KEYS = {
  over: about("The rows that it measures. The default is `received`.", z.enum(["received", "clean"])),
  on_fail: about("The default is `block`.", z.enum(["warn", "block"])),
};

export function readBatchKeys(check: Section<typeof BATCH_KEYS>) {
  return { over: check.get("over") ?? "received", onFail: check.get("on_fail") ?? "block" };
}

/** A rule of any kind, less what every check has. */
type Particulars<R = Rule> = R extends Rule
  ? Omit<R, "id" | "dimension" | "description"> & { dimension: Dimension }
  : never;

export interface CheckKind<Key extends string = string, Known extends Keys = Keys> {
  /** The key that makes a check one of this kind. */
  key: Key;
  keys: typeof CHECK_KEYS & Known;
  add(node: Node, draft: Draft): void;
}

export function defineCheck<Known extends Keys, Key extends keyof Known & string>(definition: {
  key: Key;
  keys: Known;
  /** Gives nothing once it has reported a problem. The dimension is a default, which the check may override. */
  read(check: Section<Known>, draft: Draft): Particulars | undefined;
}): CheckKind<Key, Known> {
  const keys = { ...CHECK_KEYS, ...definition.keys };
  return {
    key: definition.key,
    keys,
    add(node, draft) {
      const check = new Section<Known>(node, keys, draft.problems);
      check.require("name", "Give the check a name, which reports will show.");
      const id = check.read("name", name);
      if (id?.includes(";")) check.refuse("name", "a name cannot hold `;`", "It separates a row's reasons.");
      if (id !== undefined) draft.claimId(id, check.placeOf("name"));
      const [description, dimension] = [check.read("description", text), check.read("dimension", CHECK_KEYS.dimension)];
      const rule = definition.read(check, draft);
      if (rule && id) draft.rules.push({ ...rule, id, description, dimension: dimension ?? rule.dimension });
    },
  };
}
