// For each rule that the data suggests, a defect that only such a rule would stop.

import { type Field, numberAt, placesOf } from "../inference/field.ts";
import type { CheckProposal, KeyProposal, Proposal } from "../inference/proposal.ts";
import { ABSENT } from "../inference/tally.ts";
import { A_VALUE_OF, isTime } from "../values/types.ts";
import { code } from "../wording.ts";

export const DEFECT_KINDS = [
  "missing",
  "wrong_type",
  "duplicate",
  "unknown_value",
  "malformed",
  "too_short",
  "negative",
  "zero",
  "too_small",
  "too_large",
  "too_precise",
  "inconsistent",
  "mismatch",
  "out_of_order",
] as const;

export interface Defect {
  kind: (typeof DEFECT_KINDS)[number];
  description: string;
  /** The cell's new text, or nothing if this row cannot have the defect. The row before it is never changed. */
  spoil(cell: string, row: number): string | undefined;
}

/** In the column's own spelling, so that it is not stopped as a bad type. */
function spell({ format = "1234.56" }: Field, value: number, places: number): string {
  const digits = Math.abs(value)
    .toFixed(places)
    .replace(".", /([.,])56/.exec(format)?.[1] ?? ".");
  return `${value < 0 ? "-" : ""}${format.replace(/1.?234.56/, digits)}`;
}

function changeNumber(field: Field, change: (value: number) => number, places = placesOf(field)): Defect["spoil"] {
  return (_, row) => {
    const [value, changed] = [numberAt(field, row), change(numberAt(field, row))];
    return Number.isFinite(changed) && changed !== value ? spell(field, changed, places) : undefined;
  };
}

function unreadable({ type }: Field, cell: string): string {
  if (type === "json") return cell.slice(0, -1).concat(",");
  return type === "boolean" ? "maybe" : isTime(type) ? "2026-02-30" : cell.replace(/\d(?=\D*$)/, "O");
}

function outvoted(field: Field, group: Field | undefined): Defect["spoil"] {
  const peers = new Int32Array(group?.values.length ?? 0);
  for (const [row, id] of field.ids.entries()) if (group && id !== ABSENT) peers[group.ids[row]]++;
  const usual = field.values.slice(0, 2);
  return (cell, row) => (group && peers[group.ids[row]] >= 3 ? usual.find((value) => value !== cell) : undefined);
}

function ofKey({ field, key, value }: KeyProposal, fields: readonly Field[]): Defect[] {
  const defect = (kind: Defect["kind"], description: string, spoil: Defect["spoil"]) => ({ kind, description, spoil });
  const number = (kind: Defect["kind"], description: string, change: (old: number) => number, places?: number) =>
    defect(kind, description, changeNumber(field, change, places));
  const negative = () => number("negative", "a negative number", (old) => -Math.abs(old));
  switch (key) {
    case "required":
      return [defect("missing", "a missing value", () => "")];
    case "type":
      if (value === "string") return [];
      return [defect("wrong_type", `a value that is not ${A_VALUE_OF[field.type]}`, (cell) => unreadable(field, cell))];
    case "unique":
      return [defect("duplicate", "a copy of another row's value", (_, row) => field.values[field.ids[row - 1]])];
    case "values":
      return [defect("unknown_value", "a misspelt value", (cell) => cell.replace(/.$/su, "$&$&$&"))];
    case "pattern":
    case "format":
      if (field.type !== "string") return [];
      return [
        defect("malformed", "a value of another shape", (cell) => cell.replace(/(?<=.)[^\p{L}\p{N}]|.$/su, " ?")),
      ];
    case "min_length":
      return [defect("too_short", "text that is cut short", (cell) => [...cell.slice(0, 8)].slice(0, 3).join(""))];
    case "min":
      return Number(value) < 0
        ? [number("too_small", "a number below any that it can be", (old) => Number(value) - Math.abs(old) - 1)]
        : [negative()];
    case "gt":
      return [negative(), number("zero", "a zero", () => 0)];
    case "max":
      return [number("too_large", "a number far above all others", (old) => Math.abs(old) + 100 * Number(value))];
    case "scale":
      return [number("too_precise", "a fraction of a cent", (old) => old + 0.0005, 4)];
    case "determined_by": {
      const group = fields.find(({ name }) => name === value);
      const description = `a value that other rows with the same ${code(String(value))} do not have`;
      return [defect("inconsistent", description, outvoted(field, group))];
    }
    default:
      return [];
  }
}

function ofCheck({ field, after }: CheckProposal): Defect {
  if (after) {
    const earliest = field.numbers.reduce(
      (least, number, id) => (number >= field.numbers[least] || Number.isNaN(number) ? least : id),
      0,
    );
    const spoil = (_: string, row: number) =>
      numberAt(after, row) > field.numbers[earliest] ? field.values[earliest] : undefined;
    return { kind: "out_of_order", description: `a time before its ${code(after.name)}`, spoil };
  }
  const spoil = changeNumber(field, (number) => number + Math.ceil(Math.abs(number) / 10) + 1);
  return { kind: "mismatch", description: "a number that does not follow from the others", spoil };
}

export function defectsOf(proposal: Proposal, fields: readonly Field[]): Defect[] {
  return "expect" in proposal ? [ofCheck(proposal)] : ofKey(proposal, fields);
}
