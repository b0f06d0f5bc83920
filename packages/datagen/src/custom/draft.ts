import type { Value } from "@rowgate/core";
import type { Expression } from "@rowgate/core/tree";
import type { Decimal } from "@rowgate/core/values";
import type { Cell } from "../batch.ts";
import { type Companions, referenceKey } from "./companions.ts";
import type { Field } from "./field.ts";
import { interpret, type Result, type Scope } from "./interpret.ts";

/** A row that is being made. */
export class Draft implements Scope {
  readonly values: (Value | null)[];
  /** Columns that must keep their values. */
  readonly locked = new Set<number>();
  /** A cell that is written as text which is not of its type. */
  unreadable?: { index: number; text: string };
  /** The reference that is to lead nowhere. */
  orphan?: string;

  constructor(
    readonly fields: readonly Field[],
    private readonly companions: Companions,
    public now: Decimal,
  ) {
    this.values = fields.map(() => null);
  }

  cell(index: number): Value | null {
    return this.values[index];
  }

  exists(target: { table: string; column: string }, value: Value): boolean {
    return this.companions.holds(referenceKey(target, value), this.orphan);
  }

  read(node: Expression): Result {
    return interpret(node, this);
  }

  /** A value that the column cannot hold leaves it as it was. */
  set(index: number, value: Value | null): void {
    if (this.locked.has(index)) return;
    const fitted = value === null ? null : this.fields[index].fit(value);
    if (fitted !== undefined) this.values[index] = fitted;
  }

  cells(): Cell[] {
    const cells = this.values.map((value, index) => (value === null ? null : this.fields[index].write(value)));
    return this.unreadable ? cells.with(this.unreadable.index, this.unreadable.text) : cells;
  }
}
