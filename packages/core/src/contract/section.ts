import type * as z from "zod/mini";
import { nearest, suggest } from "../names.ts";
import type { Place } from "../problem.ts";
import { code, shorten } from "../wording.ts";
import type { Entry, Node } from "./document.ts";
import type { Problems } from "./problems.ts";

/** The keys that a mapping may have, each with the schema of its value. */
export type Keys = Record<string, z.ZodMiniType>;

/** What other tools call a key, where that is too far from ours to pass for a misspelling. */
const OTHER_WORDS = new Map(
  Object.entries({
    required: "not_null notnull nullable optional mandatory",
    values: "enum allowed allowed_values accepted_values valid_values isin in",
    pattern: "regex regexp matches",
    min: "ge gte",
    max: "le lte",
    type: "dtype data_type datatype",
    on_fail: "severity action",
    columns: "fields schema",
    checks: "tests rules expectations",
    dataset: "name table",
    expect: "expression expr condition assert",
    time_zone: "tz zone",
    references: "foreign_key relationships",
  }).flatMap(([key, words]) => words.split(" ").map((word) => [word, key])),
);

/** One mapping of a contract. Its keys are read one at a time, so that a fault in one hides none in the others. */
export class Section<Known extends Keys = Keys> {
  readonly place: Place;
  private readonly written: ReadonlyMap<string, Entry>;

  constructor(
    node: Node,
    private readonly keys: Known,
    readonly problems: Problems,
  ) {
    this.place = node.place;
    this.written = node.kind === "map" ? node.entries : new Map();
    for (const { key, place } of this.written.values()) {
      if (!Object.hasOwn(keys, key)) problems.add(place, `unknown key ${code(shorten(key))}`, this.hintFor(key));
    }
  }

  has(key: string): boolean {
    return this.written.has(key);
  }

  isEmpty(key: string): boolean {
    const node = this.node(key);
    return node !== undefined && (node.kind === "map" ? node.entries.size === 0 : isBlank(node));
  }

  node(key: string): Node | undefined {
    return this.written.get(key)?.node;
  }

  /** The key's value, or nothing if it is absent or faulty. */
  get<Key extends keyof Known & string>(key: Key): z.output<Known[Key]> | undefined {
    return this.read(key, this.keys[key]);
  }

  read<Schema extends z.ZodMiniType>(key: string, schema: Schema): z.output<Schema> | undefined {
    const node = this.node(key);
    return node && readValue(key, node, schema, this.problems);
  }

  /** As `get`, then through a function that may throw a `RowgateError`. */
  parse<Key extends keyof Known & string, T>(key: Key, parse: (value: z.output<Known[Key]>) => T): T | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : this.problems.attempt(this.placeOf(key), () => parse(value));
  }

  /** Whether the key is there, if only under a misspelling that has been reported. */
  mentions(key: string): boolean {
    return [...this.written.keys()].some((other) => this.meantBy(other) === key);
  }

  require(key: string, hint: string): void {
    if (!this.mentions(key)) this.problems.add(this.place, `${code(key)} is missing`, hint);
  }

  /** The entries of a mapping whose keys are the user's own names. */
  entries(key: string, example: string): Entry[] {
    const node = this.node(key);
    if (node?.kind === "map") return [...node.entries.values()];
    if (node && !isBlank(node)) this.refuse(key, `${code(key)} must be a mapping`, `Write ${code(example)}.`);
    return [];
  }

  /** A mapping whose keys are known. */
  section<Inner extends Keys>(key: string, keys: Inner, example: string): Section<Inner> | undefined {
    const node = this.node(key);
    if (node?.kind === "map") return new Section(node, keys, this.problems);
    return node && this.refuse(key, `${code(key)} must be a mapping`, `Write ${code(example)}.`);
  }

  items(key: string): Node[] {
    const node = this.node(key);
    if (node?.kind === "list") return node.items;
    if (node && !isBlank(node)) this.refuse(key, `${code(key)} must be a list`, "Start each item with `- `.");
    return [];
  }

  refuse(key: string, message: string, hint?: string): undefined {
    return this.problems.add(this.placeOf(key), message, hint);
  }

  placeOf(key: string): Place {
    return this.node(key)?.place ?? this.place;
  }

  private meantBy(key: string): string | undefined {
    const other = [key, OTHER_WORDS.get(key)].find((word) => word !== undefined && Object.hasOwn(this.keys, word));
    return other ?? nearest(key, Object.keys(this.keys));
  }

  private hintFor(key: string): string | undefined {
    const node = this.node(key);
    const meant = this.meantBy(key);
    if (meant === undefined && node && isBlank(node)) return "Inside `{ }`, put a value that holds a comma in quotes.";
    return suggest(meant ?? key, Object.keys(this.keys));
  }
}

export function isBlank(node: Node): boolean {
  return node.kind === "scalar" && node.value === null;
}

export function readValue<Schema extends z.ZodMiniType>(
  key: string,
  node: Node,
  schema: Schema,
  problems: Problems,
): z.output<Schema> | undefined {
  if (isBlank(node)) return problems.add(node.place, `${code(key)} has no value`, "Give it one, or remove it.");
  const result = schema.safeParse(plain(node));
  if (result.success) return result.data;
  for (const issue of result.error.issues) {
    const [index] = issue.path;
    const at = node.kind === "list" && typeof index === "number" ? node.items[index] : node;
    const subject = at === node ? code(key) : `each item of ${code(key)}`;
    if (issue.code === "invalid_value") {
      const given = at.kind === "scalar" ? String(at.value) : "";
      const message = `${subject} cannot be ${given ? code(shorten(given)) : "this"}`;
      problems.add(at.place, message, suggest(given, issue.values.map(String)));
    } else problems.add(at.place, `${subject} ${issue.message}`, quotingHint(at, issue));
  }
  return undefined;
}

/** YAML reads `[a-z]` as a list. */
function quotingHint(node: Node, issue: z.core.$ZodIssue): string | undefined {
  if (node.kind === "scalar" || issue.code !== "invalid_union") return undefined;
  return "Put text in quotes if it starts with a bracket or holds `: `.";
}

export function plain(node: Node): unknown {
  if (node.kind === "scalar") return node.value;
  if (node.kind === "list") return node.items.map(plain);
  return Object.fromEntries([...node.entries].map(([key, entry]) => [key, plain(entry.node)]));
}
