import { dirname } from "node:path";
import {
  type Contract,
  code,
  defineContract,
  fieldsOf,
  type Listing,
  looseName,
  type Progress,
  type Reconciliation,
  RowgateError,
  reconcileSources,
  type Sides,
  type Source,
  type Terms,
} from "@rowgate/core";
import { type ColumnType, isNumber } from "@rowgate/core/values";
import { type Companions, openTable } from "./companions.ts";
import { DifferencesFile } from "./files/differences.ts";
import { refuseIdleWhere } from "./files/source.ts";
import { withSources } from "./with-sources.ts";

export interface ReconcileOptions extends Pick<Listing, "most"> {
  /** Columns whose values must come as often, and with the same sums, in both. */
  key?: readonly string[];
  /** Number columns whose exact sums must be equal. */
  sum?: readonly string[];
  /** What the second source calls those columns, where it has other names for them. */
  as?: Record<string, string>;
  /** Gives their types, aliases and missing values. A key that it does not name is text, unless a table types it. */
  contract?: Contract;
  encoding?: string;
  /** Which rows to read of each source that is a table, in its database's SQL. */
  where?: string;
  /** A CSV file to write every key that differs to. */
  out?: string;
  /** Where working files go, unless they go beside `out`. The default is the system's temporary folder. */
  folder?: string;
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** Compares two sources by their rows, their keys and their exact sums. */
export async function reconcile(
  left: Companions[string],
  right: Companions[string],
  options: ReconcileOptions = {},
): Promise<Reconciliation> {
  const { folder, out, most } = options;
  const { columns } = termsOf(options).contract;
  return withSources(out === undefined ? folder : dirname(out), options, async (sources, host) => {
    const opening = {
      encoding: options.encoding,
      usualEncoding: options.contract?.encoding,
      columns,
      where: options.where,
      sharesWhere: true,
    };
    const sides = {
      left: await openTable(sources, "left", left, opening),
      right: await openTable(sources, "right", right, opening),
    };
    refuseIdleWhere(options.where, sides.left, sides.right);
    const { contract, terms } = termsOf(options, sides);
    const file = out === undefined ? undefined : new DifferencesFile(sources.work, out, options, sources.stats);
    const onDifferences = file?.add.bind(file);
    const found = await reconcileSources(host, { contract, terms, most, onDifferences }, sides);
    sources.refuseChanged();
    file?.finish();
    return found;
  });
}

/** A contract of only the named columns. */
function termsOf({ key = [], sum = [], as = {}, contract: given }: ReconcileOptions, sides?: Sides<Source>) {
  const known = new Map((given ? fieldsOf(given) : []).map(({ name, type }) => [name, type]));
  const named = [...new Set([...key, ...sum])];
  const stray = Object.keys(as).find((name) => !named.includes(name));
  if (stray !== undefined) throw new RowgateError({ message: `${code(stray)} is neither a key nor a sum` });
  const unsummable = sum.find((name) => !isNumber(known.get(name) ?? "decimal"));
  if (unsummable !== undefined) {
    throw new RowgateError({ message: `${code(unsummable)} cannot be summed: the contract has it as no number` });
  }
  const typeOfKey = (name: string) =>
    spelledType(name, sides?.left) ??
    spelledType(new Map(Object.entries(as)).get(name) ?? name, sides?.right) ??
    "string";
  // A contract cannot be without a column, and none is read unless it is named.
  const definitions = (named.length > 0 ? named : ["rows"]).map((name) => [
    name,
    { type: known.get(name) ?? (sum.includes(name) ? "decimal" : typeOfKey(name)) },
  ]);
  const plain = defineContract({ dataset: "sources", columns: Object.fromEntries(definitions) });
  const columns = plain.columns.map((column) => given?.columns.find(({ name }) => name === column.name) ?? column);
  const fieldOf = (name: string) => columns.findIndex((column) => column.name === name.normalize());
  const terms: Terms = { key: key.map(fieldOf), sum: sum.map(fieldOf), renamed: Object.entries(as) };
  return { contract: { ...plain, columns, missingValues: given?.missingValues ?? [] }, terms };
}

/** The types that each database spells in a way of its own, so that their text would never match another's. */
const SPELLED: readonly ColumnType[] = ["decimal", "boolean", "date", "timestamp"];

function spelledType(name: string, source: Source | undefined): ColumnType | undefined {
  const column = (source?.table ?? source)?.columns?.find((column) => looseName(column.name) === looseName(name));
  return SPELLED.find((type) => type === column?.type);
}
