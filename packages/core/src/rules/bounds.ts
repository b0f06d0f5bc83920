import type { Column } from "../contract/model.ts";
import { about, count, text } from "../contract/options.ts";
import { compare, integer, literalOf, readNumber } from "../expression/build.ts";
import { FUNCTIONS } from "../expression/functions.ts";
import type { Comparison } from "../expression/tree.ts";
import { isTime, ORDERED_TYPES } from "../values/types.ts";
import { printValue } from "../vector/print.ts";
import { counted } from "../wording.ts";
import { defineColumnRule } from "./define.ts";

function bound<Key extends "min" | "max" | "gt" | "lt">(
  key: Key,
  comparison: Comparison,
  words: { description: string; number: string; time: string },
) {
  return defineColumnRule({
    key,
    appliesTo: ORDERED_TYPES,
    dimension: "validity",
    option: about(words.description, text),
    read: (limit, { type, format }: Column) => readNumber(limit, type, format),
    holds: (value, limit, { type }) => compare(value, comparison, literalOf(limit, type)),
    complaint: (limit, { type }) => `${isTime(type) ? words.time : words.number} ${printValue(limit, type)}`,
  });
}

export const min = bound("min", ">=", {
  description: "The least value allowed.",
  number: "is less than",
  time: "is before",
});
export const max = bound("max", "<=", {
  description: "The greatest value allowed.",
  number: "is greater than",
  time: "is after",
});
export const gt = bound("gt", ">", {
  description: "Values must be greater than this.",
  number: "is not greater than",
  time: "is not after",
});
export const lt = bound("lt", "<", {
  description: "Values must be less than this.",
  number: "is not less than",
  time: "is not before",
});

export const scale = defineColumnRule({
  key: "scale",
  appliesTo: ["decimal"],
  dimension: "validity",
  option: about("The most decimal places. Trailing zeros do not count.", count),
  read: (places) => places,
  holds: (value, places) => compare(FUNCTIONS.round.build(value, integer(places)), "=", value),
  complaint: (places) => `has more than ${counted(places, "decimal place")}`,
});
