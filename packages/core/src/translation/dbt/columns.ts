// dbt leaves types to the warehouse, and lets a test read a column that the file does not list.

import { parseExpression } from "../../expression/parse.ts";
import { tokenize } from "../../expression/tokens.ts";
import { type Expression, nodesOf } from "../../expression/tree.ts";
import { RowgateError } from "../../problem.ts";
import type { ColumnType, ValueType } from "../../values/types.ts";
import { code } from "../../wording.ts";
import type { Part } from "../part.ts";
import type { Translation } from "../translation.ts";

const MOST_COMBINED = 7;

const KEYWORDS =
  /^(and|or|not|is|null|true|false|in|between|i?like|case|when|then|else|end|distinct|from|interval|current_date|current_timestamp)$/i;

/** Adds the column if the file does not list it, and gives it `type` if it has none. */
export function columnNamed(written: string, part: Part, into: Translation, type?: ColumnType): string {
  const name = written.replace(/^"(.*)"$/s, "$1");
  const known = into.findColumn(name);
  if (known === undefined) {
    if (name === written && !/^[\p{L}\p{N}_]+$/u.test(name))
      throw part.refusal(`${code(name)} is SQL, and not a column's name`);
    into.addColumn(name, part);
  }
  const column = known ?? name;
  into.reads(column);
  if (type && !into.typeOf(column)) into.describe(column, { type: type === "timestamp" ? timeTypeOf(column) : type });
  return column;
}

/** Reading dates as timestamps would add a time to each in the clean file. */
function timeTypeOf(column: string): ColumnType {
  return /(^|_)(date|day|on|dt)$/i.test(column) ? "date" : "timestamp";
}

/** Gives each untyped column of a condition the type that its use there shows. Throws if that must be guessed. */
export function typeColumns(condition: string, part: Part, into: Translation): void {
  if (/\{[{%]/.test(condition)) throw part.refusal("it uses Jinja, which only dbt can fill in");
  const columns = [...new Set(namesIn(condition).map((name) => columnNamed(name, part, into)))];
  const parseAs = (guess: (column: string) => ValueType) => {
    const scope = columns.map((name, index): [string, Expression] => [
      name,
      { kind: "column", type: into.typeOf(name) ?? guess(name), index },
    ]);
    try {
      return parseExpression(condition, new Map(scope));
    } catch (error) {
      if (error instanceof RowgateError) return undefined;
      throw error;
    }
  };
  // The type of null fits any use.
  const parseWith = (column: string, type: ColumnType) => parseAs((name) => (name === column ? type : "null"));
  const untyped = () => columns.filter((column) => !into.typeOf(column));
  const fitsText = (column: string) => {
    const tree = parseWith(column, "string");
    return tree !== undefined && !isOrdered(tree, columns.indexOf(column));
  };
  for (let before = Infinity; untyped().length < before; ) {
    before = untyped().length;
    for (const column of untyped().filter((name) => !fitsText(name))) {
      const fitting = (["decimal", "timestamp", "boolean"] as const).filter((type) => parseWith(column, type));
      // Where text would fit too, a choice among the others is a guess.
      if (fitting.length === 1 || !parseWith(column, "string")) columnNamed(column, part, into, fitting[0]);
    }
  }
  if (!parseAs(() => "string")) {
    // In `a + b = c` no column shows its type alone. The fewest that make sense of it are numbers.
    const fits = (numbers: string[]) => parseAs((name) => (numbers.includes(name) ? "decimal" : "string"));
    for (const column of subsetsOf(untyped()).find(fits) ?? []) into.describe(column, { type: "decimal" });
  }
  const unsettled = untyped().find((column) => !fitsText(column) && parseWith(column, "decimal"));
  if (unsettled) throw part.refusal(`the order of ${code(unsettled)} depends on its type`, "Give it a `data_type`.");
}

/** Smallest first. Of many columns, there is only the whole. */
function subsetsOf(columns: string[]): string[][] {
  if (columns.length > MOST_COMBINED) return [columns];
  const masks = Array.from({ length: 2 ** columns.length }, (_, mask) => mask);
  return masks.map((mask) => columns.filter((_, i) => mask & (1 << i))).sort((a, b) => a.length - b.length);
}

function namesIn(condition: string): string[] {
  const tokens = tokenize(condition);
  return tokens.flatMap(({ kind, text }, i) => {
    if (kind === "name") return `"${text}"`;
    const next = tokens.at(i + 1);
    // A word before a bracket is a function, and one before a text is that text's type.
    const isSyntax = KEYWORDS.test(text) || next?.kind === "text" || (next?.kind === "symbol" && next.text === "(");
    return kind === "word" && !isSyntax ? text : [];
  });
}

function isOrdered(tree: Expression, index: number): boolean {
  const isColumn = (node: Expression) => node.kind === "column" && node.index === index;
  return nodesOf(tree).some(
    (node) => node.kind === "call" && /^[<>]=?$/.test(node.operator) && node.operands.some(isColumn),
  );
}
