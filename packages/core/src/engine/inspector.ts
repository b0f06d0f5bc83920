import type { Derived } from "../contract/model.ts";
import { columnsOf, type Expression } from "../expression/tree.ts";
import { Hashed } from "../keys/hashed.ts";
import { KeyEncoder } from "../keys/key-encoder.ts";
import type { KeyTable } from "../keys/key-table.ts";
import type { Chunk } from "../records/chunk.ts";
import { isJson } from "../records/layout.ts";
import { Evaluator } from "../vector/evaluator.ts";
import { printAll, printerFor } from "../vector/print.ts";
import {
  ERROR,
  FAILED,
  FALSE,
  INVALID,
  MISSING,
  Numbers,
  PRESENT,
  statesFor,
  Texts,
  TRUE,
  type Truths,
  UNKNOWN,
  type Vector,
} from "../vector/vectors.ts";
import { WordBuffer } from "../words.ts";
import { type Cells, FieldCells } from "./cells.ts";
import type { RowCheck } from "./checklist.ts";
import { ColumnCells } from "./column-cells.ts";
import { copyHolders } from "./held-copies.ts";
import { type KeySet, keptExtras, type Plan } from "./plan.ts";

/** A key set's part of a chunk. A row has a key where `truths` and `where` are both true. */
export interface Keys {
  encoder: KeyEncoder;
  truths: Truths;
  where?: Truths;
}

/** Makes cells of a chunk's records, and finds each check's truth for each of them. */
export class Inspector {
  readonly columns: ColumnCells[];
  readonly derived: Cells[];
  readonly extras: FieldCells[];
  /** For each of those, in that order. */
  readonly hashed: Hashed[];
  readonly keys: Keys[];
  /** For each of the plan's checks. A malformed record passes all but its own, and copies and queries are for later. */
  readonly truths: Truths[];
  readonly malformed = new WordBuffer();

  private readonly evaluator: Evaluator;
  /** What is left to do once the trees have been evaluated. */
  private readonly finishes: ((count: number) => void)[] = [];

  constructor(
    readonly chunk: Chunk,
    plan: Plan,
    keysFor: (node: Expression) => KeyTable,
  ) {
    const { store, capacity } = chunk;
    const json = isJson(plan.layout.format);
    this.columns = plan.contract.columns.map((_, index) => new ColumnCells(chunk, plan, index));
    this.extras = keptExtras(plan).map(({ field, name }) => new FieldCells(chunk, field, name, { json, trim: !json }));
    const columns = this.columns.map(({ value }) => value);
    this.evaluator = new Evaluator({ store, capacity, columns, now: plan.now, keysFor });
    const derived = plan.contract.derived.map((each) => this.derive(each));
    const hashedOf = ({ value }: Cells) => this.evaluator.hashed(value);
    this.derived = derived;
    this.hashed = [...this.columns.map(hashedOf), ...derived.map(({ hashed }) => hashed), ...this.extras.map(hashedOf)];
    this.keys = plan.keySets.map((keySet) => this.keysOf(keySet));
    const ofKeys = new Map(plan.keySets.map((set, i) => [set.check, this.keys[i].truths]));
    this.truths = plan.checks.map((check, index) => ofKeys.get(index) ?? this.truthsOf(check));
    this.finishes.push(...copyHolders(this, plan));
  }

  inspect(): void {
    const { count, fault } = this.chunk;
    findFaults(this.malformed, fault, count);
    const malformed = this.malformed.contents();
    for (const column of this.columns) column.read(malformed);
    for (const extra of this.extras) extra.read(malformed);
    this.evaluator.run(count);
    for (const finish of this.finishes) finish(count);
  }

  private truthsOf(check: RowCheck): Truths {
    if (check.kind === "type") return this.columns[check.index].truths;
    if (check.kind === "row") return this.masked(this.evaluator.truths(check.holds), [check.holds], UNKNOWN, TRUE);
    const truths = statesFor(this.chunk.capacity);
    if (check.kind === "sql") return truths;
    if (check.kind === "derive") {
      const { state } = this.derived[check.index].text;
      this.finishes.push((count) => {
        for (let row = 0; row < count; row++) truths[row] = state[row] === FAILED ? ERROR : TRUE;
      });
      return truths;
    }
    this.finishes.push(() => truths.fill(TRUE));
    return this.masked(truths, [], TRUE, FALSE);
  }

  /** Overrides the rows in which the trees read a cell that is not of its type, and then the malformed rows. */
  private masked(out: Uint8Array, trees: Expression[], ifRejected: number, ifMalformed: number): Uint8Array {
    const read = columnsOf(...trees).map((column) => this.columns[column].rejected);
    this.finishes.push(() => {
      for (const rejected of read) setRows(out, rejected, ifRejected);
      setRows(out, this.malformed, ifMalformed);
    });
    return out;
  }

  /** It has vectors of its own, as the tree gives a value even where a cell is not of its type, or the record malformed. */
  private derive({ name, type, value: tree }: Derived): Cells & { hashed: Hashed } {
    const { store, capacity } = this.chunk;
    const computed = this.evaluator.values(tree);
    const [text, numbers] = [new Texts(store, capacity), new Numbers(capacity)];
    const value = computed instanceof Texts ? text : numbers;
    const hashed = new Hashed(value);
    this.finishes.push((count) => {
      if (computed instanceof Texts) for (let row = 0; row < count; row++) text.copy(row, computed);
      else {
        numbers.load(computed, count);
        printAll(text, numbers, printerFor(type), count);
      }
    });
    this.masked(text.state, [tree], INVALID, INVALID);
    this.finishes.push((count) => {
      numbers.state.set(text.state);
      hashed.fill(count);
    });
    return { name, type, text, value, hashed };
  }

  private keysOf({ parts, where: condition, hashed }: KeySet): Keys {
    const vectors = parts.map((part) => this.evaluator.values(part));
    const where = condition && this.evaluator.truths(condition);
    const truths = statesFor(this.chunk.capacity);
    this.finishes.push((count) => findKeyed(truths, vectors, where, count));
    this.masked(truths, condition ? [...parts, condition] : parts, UNKNOWN, TRUE);
    const values = vectors.map((vector) => this.evaluator.hashed(vector));
    return { encoder: new KeyEncoder(values, hashed), truths, where };
  }
}

function findFaults(out: WordBuffer, fault: Int32Array, count: number): void {
  out.length = 0;
  for (let row = 0; row < count; row++) if (fault[row] !== 0) out.push(row);
}

function setRows(out: Uint8Array, { words, length }: WordBuffer, value: number): void {
  for (let i = 0; i < length; i++) out[words[i]] = value;
}

/** A key that is wholly missing is unknown, and one that could not be computed is an error. */
function findKeyed(out: Truths, parts: Vector[], where: Truths | undefined, count: number): void {
  out.fill(UNKNOWN);
  for (const { state } of parts) {
    for (let row = 0; row < count; row++) {
      if (state[row] === PRESENT) out[row] = out[row] === ERROR ? ERROR : TRUE;
      else if (state[row] !== MISSING) out[row] = ERROR;
    }
  }
  if (!where) return;
  for (let row = 0; row < count; row++) if (where[row] !== TRUE) out[row] = where[row] === FALSE ? TRUE : where[row];
}
