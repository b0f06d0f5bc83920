// Reads the written rows back, and reconciles them with the clean ones.

import {
  describeReconciliation,
  type Host,
  type Publication,
  type Reconciliation,
  RowgateError,
  reconcileSources,
  reconciliationOf,
} from "@rowgate/core";
import { isNumber } from "@rowgate/core/values";
import { layOutRows } from "../delimited-text.ts";
import type { Sources } from "../files/source.ts";
import { plainContract, sourceOf } from "./clean-text.ts";
import { digestOf } from "./digest.ts";
import { inexact } from "./exactness.ts";
import type { CsvFile, Pair, Target } from "./target.ts";

export interface Audited {
  host: Host;
  sources: Sources;
  target: Target;
  clean: CsvFile;
  /** In the order of the clean rows' fields. */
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
  const compared = pairs.filter((pair) => key.includes(pair) || summed.includes(pair));
  const { alike, compare } = await readBack(audited, compared.length > 0 ? compared : pairs.slice(0, 1), summed);
  const found = alike ?? (await compare(key, summed));
  const withheld = namesOf(pairs.filter(({ pii }) => pii));
  if (found.agrees) {
    const sums = found.sums.filter(({ column }) => !withheld.includes(column));
    return {
      rows: { clean: found.rows.left, target: found.rows.right },
      keys: key.length > 0 ? { columns: namesOf(key), matched: found.rows.right } : undefined,
      sums: sums.map(({ column, left, right }) => ({ column, clean: left, target: right })),
    };
  }
  for (const pair of found.rows.left === found.rows.right ? doubtful : []) {
    const alone = await compare([pair], []);
    const [value] = alone.keys?.differences.find(({ rows }) => rows.left > rows.right)?.key ?? [];
    if (!alone.agrees) throw inexact(target, pair, { value });
  }
  const differences = describeReconciliation(found, { left: "the batch", right: "the table" }, withheld);
  throw new RowgateError({
    message: `${target.shown} did not reconcile with the clean rows, and is left as it was: ${differences}`,
    hint: "A trigger, a rule or a policy of the table may have dropped or changed rows.",
  });
}

/**
 * Rows nearly always come back as they were spelled, and their digests then show that they are `alike`.
 * Only `compare` can tell another spelling from another value, or name a key.
 */
async function readBack({ host, sources, target, clean, pairs, writing }: Audited, read: Pair[], summed: Pair[]) {
  const fields = read.map(fieldOf);
  const digest = (text: CsvFile, order: Pair[]) =>
    digestOf(
      text,
      read.map((pair, i) => ({ field: order.indexOf(pair), type: fields[i].type, isSummed: summed.includes(pair) })),
    );
  const digesting = digest(clean, pairs);
  const fetching = writing.then(async ({ matching }): Promise<CsvFile> => {
    const { file, size } = await sources.spool(target.readBack(read, matching));
    return { disk: sources.disk, file, layout: layOutRows(namesOf(read), size) };
  });
  // Neither may go on after a failure of the other, since the run's files are then closed.
  await Promise.allSettled([digesting, fetching]);
  const [written, left] = [await fetching, await digesting];
  const right = left && (await digest(written, read));
  const isAlike = left && right?.hash === left.hash && right.rows === left.rows;
  const sides = { left: sourceOf("the clean rows", clean), right: sourceOf(target.shown, written) };
  return {
    alike: isAlike ? reconciliationOf(namesOf(summed), { left, right }) : undefined,
    compare(key: Pair[], sum: Pair[]): Promise<Reconciliation> {
      const [keyFields, sumFields] = [key, sum].map((some) => some.map((pair) => read.indexOf(pair)));
      const terms = { key: keyFields, sum: sumFields, renamed: [] };
      return reconcileSources(host, { contract: plainContract(fields), terms }, sides);
    },
  };
}

function namesOf(pairs: Pair[]): string[] {
  return pairs.map(({ name }) => name);
}

/** Text that goes into a column of another type is compared as that type, since it comes back in its spelling. */
function fieldOf({ name, type, column }: Pair) {
  const normalize = column.stored === "uuid" ? ("lower" as const) : undefined;
  return { name, normalize, type: type === "string" && column.type !== "json" ? (column.type ?? type) : type };
}
