import { typed } from "../expression/build.ts";
import { parseExpression } from "../expression/parse.ts";
import { ExpressionError } from "../expression/tokens.ts";
import type { Expression } from "../expression/tree.ts";
import { SIGNALS } from "../monitors/settings.ts";
import { looseName, suggest } from "../names.ts";
import { type Place, RowgateError } from "../problem.ts";
import { code, shorten } from "../wording.ts";
import type { Node } from "./document.ts";
import type { Action, Column, Derived, Rule } from "./model.ts";
import { name } from "./options.ts";
import type { Problems } from "./problems.ts";
import { readValue } from "./section.ts";

const BUILT_IN_RULES = [
  "record.malformed",
  "schema.missing_columns",
  "schema.duplicate_columns",
  "schema.extra_columns",
  "batch.empty",
  "batch.blank_lines",
  "batch.max_quarantined",
  ...SIGNALS.map((signal) => `monitor.${signal}`),
];

/** Stands for a column that is itself faulty. It fits any type, so that one fault is reported once. */
export const FAULTY: Expression = { kind: "literal", type: "null", value: null };

export interface Field {
  name: string;
  /** As a measure counts it. */
  index: number;
  value: Expression;
}

/** The columns and rules read so far, which later parts of the contract may name. */
export class Draft {
  readonly columns: Column[] = [];
  readonly derived: Derived[] = [];
  readonly rules: Rule[] = [];
  private readonly scope = new Map<string, Expression>();
  private readonly fields = new Map<string, Field>();
  private readonly owners = new Map<string, string>();
  private readonly ids = new Set(BUILT_IN_RULES);

  constructor(
    readonly problems: Problems,
    /** What a row rule does unless it says otherwise. */
    readonly onFail: Action,
  ) {}

  addField(name: string, place: Place, value: Expression): void {
    if (name.trim() === "") this.problems.add(place, "a column needs a name");
    if (this.fields.has(name)) this.problems.add(place, `${code(name)} is already a column`, "Give it another name.");
    else {
      this.claimHeader(name, name, place);
      this.fields.set(name, { name, index: this.fields.size, value });
      this.scope.set(name, value);
    }
  }

  /** A header must lead to one column, whether it matches exactly or loosely. */
  claimHeader(header: string, column: string, place: Place): void {
    const loose = looseName(header) || header;
    const owner = this.owners.get(loose) ?? column;
    this.owners.set(loose, owner);
    if (owner === column) return;
    const hint = "Headers match whatever their letter case, spaces, `_` and `-`, so names must differ by more.";
    this.problems.add(place, `${code(header)} could be taken for the column ${code(owner)}`, hint);
  }

  claimId(id: string, place: Place): void {
    if (this.ids.has(id)) this.problems.add(place, `another rule is named ${code(id)}`, "Give each its own name.");
    this.ids.add(id);
  }

  addRule(rule: Rule, place: Place): void {
    this.claimId(rule.id, place);
    this.rules.push(rule);
  }

  /** Throws if no column, given or derived, has the name. */
  field(name: string): Field {
    const field = this.fields.get(name.normalize());
    if (field) return field;
    const hint = suggest(name, [...this.fields.keys()]);
    throw new RowgateError({ message: `unknown column ${code(shorten(name))}`, hint });
  }

  expression(key: string, node: Node): { source: string; tree: Expression } | undefined {
    const source = readValue(key, node, name, this.problems);
    if (source === undefined) return undefined;
    const tree = this.problems.attempt(
      (error) => (error instanceof ExpressionError ? placeWithin(node, error.offset) : node.place),
      () => parseExpression(source, this.scope),
    );
    return tree && { source: source.trim(), tree };
  }

  /** An expression that is true or false. */
  condition(key: string, node: Node | undefined): { source: string; tree: Expression } | undefined {
    const found = node && this.expression(key, node);
    return (
      found && this.problems.attempt(node.place, () => ({ ...found, tree: typed(found.tree, ["boolean"], code(key)) }))
    );
  }
}

/** An offset is a place in the file only if the text stands there as it is, on one line and without escapes. */
function placeWithin(node: Node, offset: number): Place {
  const start = node.kind === "scalar" ? node.textStart : undefined;
  return start?.column ? { ...start, column: start.column + offset } : node.place;
}
