import type * as z from "zod/mini";
import type { Column, Constraints, Dimension } from "../contract/model.ts";
import type { Expression } from "../expression/tree.ts";
import type { ColumnType } from "../values/types.ts";

interface Definition<Key extends keyof Constraints, Option extends z.ZodMiniType> {
  key: Key;
  appliesTo: readonly ColumnType[];
  dimension: Dimension;
  /** What the key takes, with its description. */
  option: Option;
  /** May throw a `RowgateError`. Nothing means that the option asks for no rule, as `required: false` does. */
  read(option: z.output<Option>, column: Column): Constraints[Key];
  holds(value: Expression, constraint: NonNullable<Constraints[Key]>, column: Column): Expression;
  /** What follows the column and its value in a message. */
  complaint(constraint: NonNullable<Constraints[Key]>, column: Column): string;
}

export interface ColumnRule<
  Key extends keyof Constraints = keyof Constraints,
  Option extends z.ZodMiniType = z.ZodMiniType,
> extends Pick<Definition<Key, Option>, "key" | "appliesTo" | "dimension" | "option"> {
  /** Adds the option to the column's constraints, and gives what an engine needs of it. */
  declare(
    option: z.output<Option>,
    column: Column,
    value: Expression,
  ): { holds: Expression; complaint: string } | undefined;
}

/** A rule about one cell. Its key in the contract, its JSON Schema and its line in the docs all follow from this. */
export function defineColumnRule<Key extends keyof Constraints, Option extends z.ZodMiniType>({
  read,
  holds,
  complaint,
  ...rule
}: Definition<Key, Option>): ColumnRule<Key, Option> {
  return {
    ...rule,
    declare(option, column, value) {
      const constraint = read(option, column);
      if (constraint === undefined) return undefined;
      column.constraints[rule.key] = constraint;
      return { holds: holds(value, constraint, column), complaint: complaint(constraint, column) };
    },
  };
}
