import type { CheckDefinition, ColumnDefinition } from "../contract/definition.ts";
import type { Node } from "../contract/document.ts";
import type { Action } from "../contract/model.ts";
import { suggest } from "../names.ts";
import { type Place, type Problem, RowgateError } from "../problem.ts";
import { COLUMN_TYPES, type ColumnType, isNumber } from "../values/types.ts";
import { code } from "../wording.ts";
import { isNumeral, type Part } from "./part.ts";
import { isOrphan, quotedText, rowsWhere } from "./sql.ts";

type Unnamed<Check = CheckDefinition> = Check extends unknown ? Omit<Check, "name"> : never;
export type Check = Unnamed;

export interface Target {
  table: string;
  columns: string[];
}

/** A value of the contract being written, with the place in the other format's file that it came from. */
class Placed {
  constructor(
    readonly value: unknown,
    readonly place: Place,
  ) {}
}

/** A Rowgate contract being written from one table of another format. */
export class Translation {
  /** All three formats fail a table for one bad row, and pass one that has no rows. */
  readonly settings = new Map<string, unknown>([
    ["on_fail", "block"],
    ["allow_empty", true],
  ]);
  readonly companions = new Map<string, string>();
  readonly problems: Problem[] = [];
  private readonly columns = new Map<string, { keys: Map<string, unknown>; place: Place }>();
  private readonly types = new Map<string, ColumnType>();
  /** Those that a batch needs only if a rule reads them. */
  private readonly optional = new Set<string>();
  private readonly byLowerCase = new Map<string, string>();
  private readonly checks = new Map<string, Placed>();
  private readonly skipped = new Map<string, string>();
  private readonly names = new Set<string>();
  private readonly rulesAt = new Map<Place, string>();
  private current: { name: string; place: Place };

  constructor(
    readonly dataset: string,
    private readonly place: Place,
    private readonly skip: readonly string[],
  ) {
    this.current = { name: dataset, place };
  }

  addColumn(name: string, part: Part, keys: ColumnDefinition = {}, { optional = false } = {}): void {
    if (this.columns.has(name)) throw part.refusal(`the column ${code(name)} is given twice`);
    this.columns.set(name, { keys: new Map(), place: part.place });
    this.byLowerCase.set(name.toLowerCase(), name);
    if (optional) this.optional.add(name);
    this.describe(name, keys);
  }

  /** As SQL finds it, in any letter case. */
  findColumn(name: string): string | undefined {
    return this.byLowerCase.get(name.toLowerCase());
  }

  /** Nothing, while the file has not said. */
  typeOf(column: string): ColumnType | undefined {
    return this.types.get(column);
  }

  /** Sets keys that are no rules, or that the file gives in Rowgate's own words. */
  describe(column: string, keys: ColumnDefinition | Record<string, unknown>): void {
    for (const [key, value] of Object.entries(keys)) if (value !== undefined) this.keysOf(column).set(key, value);
    if (isType(keys.type)) this.types.set(column, keys.type);
  }

  /** Says that the batch must have the columns. */
  reads(...columns: string[]): void {
    for (const column of columns) this.optional.delete(column);
  }

  skips(name: string): boolean {
    return this.skip.includes(name);
  }

  /** Runs `write` unless the user skips the rule. What it throws, and any fault in what it writes, names the rule. */
  rule(wanted: string, part: Part, write: () => void): void {
    const plain = wanted.replaceAll(";", ",");
    let name = plain;
    for (let copy = 2; this.names.has(name); copy++) name = `${plain}_${copy}`;
    this.names.add(name);
    this.current = { name, place: { ...part.place } };
    this.rulesAt.set(this.current.place, name);
    try {
      if (this.skips(name)) this.noteSkipped(name);
      else write();
    } catch (error) {
      if (!(error instanceof RowgateError)) throw error;
      this.problems.push(...error.problems.map((problem) => blame(name, { place: part.place, ...problem })));
    }
  }

  /** Whether a column's key is still free for a rule. */
  lacks(column: string, key: string): boolean {
    return !this.keysOf(column).has(key) && !this.checks.has(`${column}.${key}`);
  }

  /** Writes the current rule as keys of a column. With no action it takes the contract's. */
  constrain(column: string, rules: Record<string, unknown>, action?: Action): void {
    const keys = this.keysOf(column);
    for (const [key, value] of Object.entries(rules)) {
      if (value === undefined) continue;
      if (this.skips(`${column}.${key}`)) {
        this.noteSkipped(`${column}.${key}`);
        continue;
      }
      this.reads(column);
      keys.set(key, new Placed(value, this.current.place));
      const actions = keys.get("on_fail") ?? new Map();
      if (!(actions instanceof Map)) continue;
      if (action && action !== this.settings.get("on_fail")) keys.set("on_fail", actions.set(key, action));
      else if (actions.delete(key) && actions.size === 0) keys.delete("on_fail");
    }
  }

  /** Writes the current rule as a check, or with a suffix as one of several. */
  check(check: Check | Record<string, unknown>, suffix = ""): void {
    const name = this.current.name + suffix;
    this.checks.set(name, new Placed({ name, ...check }, this.current.place));
  }

  primaryKey(columns: readonly string[]): void {
    for (const column of columns) this.constrain(column, { required: true });
    if (columns.length === 1) this.constrain(columns[0], { unique: true });
    else this.check({ unique: columns });
  }

  foreignKey(columns: string[], target: Target, action?: Action): void {
    const [[column], { table }] = [columns, target];
    if (columns.length !== target.columns.length) {
      throw new RowgateError({ message: "its two sides differ in their number of columns" });
    }
    this.reads(...columns);
    const isPlain = columns.length === 1 && table !== this.dataset && !table.includes(".");
    if (isPlain && this.lacks(column, "references")) {
      this.constrain(column, { references: `${table}.${target.columns[0]}` }, action);
    } else this.check({ sql: rowsWhere(isOrphan(columns, table, target.columns)), on_fail: action });
  }

  /** A value of a column, as an expression spells it. */
  literal(column: string, value: string): string {
    const type = this.typeOf(column) ?? "string";
    const bare = isNumber(type) ? isNumeral(value) : type === "boolean" && /^(true|false)$/i.test(value);
    return bare ? value : quotedText(value);
  }

  /** The contract as a document whose places are those of the other format's file. */
  toDocument(): Node {
    const columns = [...this.columns].map(([name, { keys, place }]): [string, Placed] => {
      const absent: [string, unknown][] = this.optional.has(name) ? [["may_be_absent", true]] : [];
      return [name, new Placed(new Map([...keys, ...absent]), place)];
    });
    const top = new Map<string, unknown>([["dataset", this.dataset], ...this.settings]);
    if (this.companions.size > 0) top.set("with", this.companions);
    top.set("columns", new Map(columns));
    if (this.checks.size > 0) top.set("checks", [...this.checks.values()]);
    if (this.skipped.size > 0) top.set("skipped", this.skipped);
    return nodeOf(top, this.place);
  }

  /** A problem that the loader found in the document, as one of the rule that wrote that part. */
  explain(problem: Problem): Problem {
    const name = problem.place && this.rulesAt.get(problem.place);
    return name === undefined ? problem : blame(name, problem);
  }

  private noteSkipped(name: string): void {
    this.skipped.set(name, "it was skipped by name");
  }

  private keysOf(column: string): Map<string, unknown> {
    const keys = this.columns.get(column)?.keys;
    if (keys) return keys;
    throw new RowgateError({
      message: `unknown column ${code(column)}`,
      hint: suggest(column, [...this.columns.keys()]),
    });
  }
}

function isType(value: unknown): value is ColumnType {
  return COLUMN_TYPES.some((type) => type === value);
}

function blame(name: string, { message, hint, place }: Problem): Problem {
  const argument = /^[\w.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`;
  const skipping = `To go on without it, add ${code(`--skip ${argument}`)}.`;
  return {
    message: `the rule ${code(name)} cannot run: ${message}`,
    hint: hint ? `${hint} ${skipping}` : skipping,
    place,
  };
}

function nodeOf(value: unknown, place: Place): Node {
  if (value instanceof Placed) return nodeOf(value.value, value.place);
  if (typeof value === "string" || typeof value === "number" || typeof value === "boolean") {
    return { kind: "scalar", value, place };
  }
  if (Array.isArray(value)) return { kind: "list", items: value.map((item) => nodeOf(item, place)), place };
  if (!value) return { kind: "scalar", value: null, place };
  const pairs: [string, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
  const entries = pairs
    .filter(([, inner]) => inner !== undefined)
    .map(([key, inner]) => ({ key: key.normalize(), node: nodeOf(inner, place) }));
  return {
    kind: "map",
    entries: new Map(entries.map(({ key, node }) => [key, { key, node, place: node.place }])),
    place,
  };
}
