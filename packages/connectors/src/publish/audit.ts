// Reads the written rows back, and reconciles them with the clean ones.

import {
  code,
  describeReconciliation,
  type Host,
  type Publication,
  quote,
  type Reconciliation,
  RowgateError,
  reconcileSources,
} from "@rowgate/core";
import { isNumber } from "@rowgate/core/values";
import { tableSource } from "../delimited-text.ts";
import type { Sources } from "../files/source.ts";
import { plainContract, sourceOf } from "./clean-text.ts";
import type { CleanText, Pair, Target } from "./target.ts";

export interface Audited {
  host: Host;
  sources: Sources;
  target: Target;
  clean: CleanText;
  pairs: Pair[];
  /** The contract's unique key, if it has one. */
  key: string[];
  /** Settles when the rows are in the table. The clean ones are read meanwhile. */
  writing: Promise<{ matching?: string }>;
}

/**
 * Sums could hide two roundings that cancel, and say nothing of times or text. So a column that the table might
 * not keep is compared value by value: as an amount of its key where there is one, and otherwise as part of the key.
 */
export async function audit(audited: Audited): Promise<Publication["audit"]> {
  const { target, pairs } = audited;
  const summed = pairs.filter(({ type }) => isNumber(type));
  const ownKey = pairs.filter(({ name }) => audited.key.includes(name));
  const doubtful = pairs.filter((pair) => !target.keeps(pair));
  const key = [...new Set([...ownKey, ...doubtful.filter((pair) => ownKey.length === 0 || !summed.includes(pair))])];
  const compared = [...new Set([...key, ...summed])];
  const compare = comparer(audited, compared.length > 0 ? compared : pairs.slice(0, 1));
  const found = await compare(key, summed);
  const withheld = pairs.filter(({ pii }) => pii).map(({ name }) => name);
  if (found.agrees) {
    const sums = found.sums.filter(({ column }) => !withheld.includes(column));
    return {
      rows: { clean: found.rows.left, target: found.rows.right },
      keys: found.keys && { columns: found.keys.columns, matched: found.keys.matched },
      sums: sums.map(({ column, left, right }) => ({ column, clean: left, target: right })),
    };
  }
  for (const pair of found.rows.left === found.rows.right ? doubtful : []) {
    const alone = await compare([pair], []);
    if (!alone.agrees) throw inexact(target, pair, alone);
  }
  const differences = describeReconciliation(found, { left: "the batch", right: "the table" }, withheld);
  throw new RowgateError({
    message: `${target.shown} did not reconcile with the clean rows, and is left as it was: ${differences}`,
    hint: "A trigger, a rule or a policy of the table may have dropped or changed rows.",
  });
}

function comparer({ host, sources, target, clean, writing }: Audited, read: Pair[]) {
  const names = read.map(({ name }) => name);
  const right = writing.then(async ({ matching }) => {
    const text = await sources.spool(target.readBack(read, matching));
    return tableSource(
      target.shown,
      text,
      names,
      names.map(() => true),
    );
  });
  const settled = Promise.allSettled([right]);
  return (key: Pair[], sum: Pair[]): Promise<Reconciliation> => {
    const contract = plainContract(read.map(fieldOf));
    const [keyFields, sumFields] = [key, sum].map((some) => some.map((pair) => read.indexOf(pair)));
    const terms = { key: keyFields, sum: sumFields, renamed: [] };
    // Neither side may go on after a failure, since the run's files are then closed.
    return reconcileSources(host, { contract, terms }, { left: sourceOf(clean), right }).finally(() => settled);
  };
}

/** Text that goes into a column of another type is compared as that type, since it comes back in its spelling. */
function fieldOf({ name, type, column }: Pair) {
  const normalize = column.stored === "uuid" ? ("lower" as const) : undefined;
  return { name, normalize, type: type === "string" && column.type !== "json" ? (column.type ?? type) : type };
}

function inexact(target: Target, { name, pii, column }: Pair, { keys }: Reconciliation): RowgateError {
  const [value] = keys?.differences.find(({ rows }) => rows.left > rows.right)?.key ?? [];
  const what = pii || typeof value !== "string" ? `a value of ${code(name)}` : `${name} ${quote(value)}`;
  return new RowgateError({
    message: `${target.shown} cannot hold ${what} exactly as ${column.stored || "it is"}, and is left as it was`,
    hint: "Give the column a wider type, round the value in the contract, or set such rows aside with a rule.",
  });
}
