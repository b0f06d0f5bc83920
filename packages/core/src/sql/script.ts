// A contract's rules as a script, for people to read or to run on a table of their own.

import type { Column, Contract } from "../contract/model.ts";
import { rowChecksOf } from "../engine/checklist.ts";
import { RowgateError } from "../problem.ts";
import type { Decimal } from "../values/decimal.ts";
import { isText } from "../values/types.ts";
import { tidied } from "./cells.ts";
import { type Dialect, Inexpressible } from "./dialect.ts";
import { Printer } from "./printer.ts";
import { hasSql, type Statement, select, Verdicts } from "./verdicts.ts";

/** A column's `scale` is a rule, so values may have more places than it says. */
const ASSUMED_PLACES = 9;

export function scriptOf(contract: Contract, dialect: Dialect, now: Decimal, table = contract.dataset): Statement[] {
  const { identifier, types, precision } = dialect;
  const placesOf = ({ type }: Column) => (type === "decimal" ? ASSUMED_PLACES : 0);
  const cellOf = (column: Column) => {
    const { type } = column;
    const field = identifier(column.name);
    if (isText(type)) {
      return dialect.compose(tidied(dialect, `cast(${field} as ${types.text})`, column, contract.missingValues));
    }
    if (type === "timestamp") return dialect.fromMicroseconds(dialect.toMicroseconds(field));
    const decimal = `decimal(${precision}, ${ASSUMED_PLACES})`;
    return `cast(${field} as ${{ ...types, decimal, boolean: "boolean", date: "date" }[type]})`;
  };
  const printer = new Printer(dialect, {
    columns: contract.columns.map((column) => {
      return { sql: identifier(column.name), places: placesOf(column), uneven: column.type === "decimal" };
    }),
    now,
    keysFor: ({ table, column }) =>
      `select ${identifier(column)} from ${identifier(table)} where ${identifier(column)} is not null`,
  });
  const cells = contract.columns.map((column) => `${cellOf(column)} as ${identifier(column.name)}`);
  try {
    return [
      {
        purpose: `The values that rules see. It takes typed columns, and decimals of up to ${ASSUMED_PLACES} places.`,
        sql: `create temporary view _cells as\n${select(["row_number() over () - 1 as _row", ...cells], `from ${identifier(table)}`)}`,
      },
      ...new Verdicts(dialect, printer, contract, rowChecksOf(contract, false).filter(hasSql)).statements(),
      { purpose: "The result.", sql: "select * from _failures order by _row, rule" },
    ];
  } catch (error) {
    if (!(error instanceof Inexpressible)) throw error;
    const hint = "`rowgate check` can still run it.";
    throw new RowgateError({ message: `the contract has no exact form in SQL: ${error.message}`, hint });
  }
}
