// Drives the evaluator over a few rows of text, for the tests of all that lowers to a tree.

import { readNumber } from "../expression/build.ts";
import { parseExpression } from "../expression/parse.ts";
import type { Expression } from "../expression/tree.ts";
import { tableOf } from "../keys/look-up.ts";
import { type ColumnType, isText } from "../values/types.ts";
import { Evaluator } from "./evaluator.ts";
import { printValue } from "./print.ts";
import { FAILED, MISSING, Numbers, PRESENT, TextStore, Texts, type Vector } from "./vectors.ts";

type Cell = string | null;
export type Table = Record<string, [type: ColumnType, ...cells: Cell[]]>;

export const NOW = "2026-08-05T02:30:00Z";

function vectorOf(type: ColumnType, cells: Cell[], store: TextStore): Vector {
  const vector = isText(type) ? new Texts(store, cells.length) : new Numbers(cells.length);
  cells.forEach((cell, row) => {
    if (cell === null) vector.state[row] = MISSING;
    else if (vector instanceof Texts) vector.set(row, cell);
    else vector.set(row, readNumber(cell, type));
  });
  return vector;
}

export function scopeOf(table: Table): Map<string, Expression> {
  return new Map(Object.entries(table).map(([name, [type]], index) => [name, { kind: "column", type, index }]));
}

/** Each row's result as clean output would spell it, null if it has none, or "error". */
export function evaluate(expression: string | Expression, table: Table = {}, companion: string[] = []): Cell[] {
  const tree = typeof expression === "string" ? parseExpression(expression, scopeOf(table)) : expression;
  const store = new TextStore();
  const columns = Object.values(table).map(([type, ...cells]) => vectorOf(type, cells, store));
  const capacity = columns.at(0)?.state.length ?? 1;
  const keysFor = () => {
    const [[type]] = Object.values(table);
    return tableOf(companion.map((cell) => (isText(type) ? cell : readNumber(cell, type))));
  };
  const evaluator = new Evaluator({ store, capacity, columns, now: readNumber(NOW, "timestamp"), keysFor });
  const result = evaluator.values(tree);
  evaluator.run(capacity);
  return Array.from(result.state, (state, row) => {
    if (state !== PRESENT) return state === FAILED ? "error" : null;
    return result instanceof Texts ? result.get(row) : printValue(result.get(row), tree.type);
  });
}
