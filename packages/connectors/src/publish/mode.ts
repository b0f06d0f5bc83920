import { type Contract, code, fieldsOf, MODES, quote, RowgateError, suggest } from "@rowgate/core";

export interface Mode {
  name: (typeof MODES)[number];
  /** The columns by which the table's rows are matched with the batch's. */
  by: string[];
}

export function parseMode(text: string, contract: Contract): Mode {
  const [, word, column] = /^([^:]*)(?::(.*))?$/s.exec(text) ?? [];
  const name = MODES.find((mode) => mode === word);
  if (name === undefined || (name === "partition") !== Boolean(column)) {
    throw new RowgateError({ message: `unknown mode ${quote(text)}`, hint: MODE_HINT });
  }
  if (name === "upsert") {
    const by = keyOf(contract);
    if (by.length > 0) return { name, by };
    const hint = "Mark its key `unique: true`. A rule that only warns, or has a `where`, is no key.";
    throw new RowgateError({ message: "`upsert` needs a unique key in the contract", hint });
  }
  if (name !== "partition") return { name, by: [] };
  const names = fieldsOf(contract).map((field) => field.name);
  if (names.includes(column)) return { name, by: [column] };
  throw new RowgateError({
    message: `the contract has no column ${code(column)} to partition by`,
    hint: suggest(column, names),
  });
}

export const MODE_HINT = "Give `--mode` as append, replace, upsert or partition:COLUMN.";

/** The first columns that no two clean rows share. */
export function keyOf({ rules }: Contract): string[] {
  const keys = rules.flatMap((rule) =>
    rule.kind === "unique" && rule.onFail !== "warn" && !rule.where ? [rule.key] : [],
  );
  return (keys[0] ?? []).map(({ name }) => name);
}
