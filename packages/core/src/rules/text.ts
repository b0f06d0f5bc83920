import { about, count, name, text } from "../contract/options.ts";
import { compare, integer, matches } from "../expression/build.ts";
import { FUNCTIONS } from "../expression/functions.ts";
import { portablePattern } from "../expression/pattern.ts";
import { suggest } from "../names.ts";
import { RowgateError } from "../problem.ts";
import { code, counted, shorten } from "../wording.ts";
import { defineColumnRule } from "./define.ts";
import { FORMAT_NAMES, NAMED_FORMATS } from "./formats.ts";

export const minLength = defineColumnRule({
  key: "min_length",
  appliesTo: ["string", "json"],
  dimension: "validity",
  option: about("The fewest characters, counted as code points.", count),
  read: (limit) => limit,
  holds: (value, limit) => compare(FUNCTIONS.length.build(value), ">=", integer(limit)),
  complaint: (limit) => `is shorter than ${counted(limit, "character")}`,
});

export const maxLength = defineColumnRule({
  key: "max_length",
  appliesTo: ["string", "json"],
  dimension: "validity",
  option: about("The most characters, counted as code points.", count),
  read: (limit) => limit,
  holds: (value, limit) => compare(FUNCTIONS.length.build(value), "<=", integer(limit)),
  complaint: (limit) => `is longer than ${counted(limit, "character")}`,
});

export const pattern = defineColumnRule({
  key: "pattern",
  appliesTo: ["string", "json"],
  dimension: "validity",
  option: about("A regular expression that the whole value must match.", name),
  read: (source) => source,
  holds: (value, source) => matches(value, portablePattern(source)),
  complaint: (source) => `does not match ${code(shorten(source))}`,
});

export const format = defineColumnRule({
  key: "format",
  appliesTo: ["string"],
  dimension: "validity",
  option: about(
    `For text, one of ${FORMAT_NAMES.map(code).join(", ")}. For dates and numbers, their one spelling, such as \`dd/MM/yyyy\` or \`'1.234,56'\`.`,
    text,
  ),
  read(written) {
    const named = FORMAT_NAMES.find((known) => known === written);
    if (named) return named;
    const spelling = /yy|\d{3}|^date/i.test(written);
    const hint = spelling ? "Give a column of dates or numbers its `type`." : suggest(written, FORMAT_NAMES);
    throw new RowgateError({ message: `${code(shorten(written))} is not a format of text`, hint });
  },
  holds: (value, named) => matches(value, NAMED_FORMATS[named].pattern),
  complaint: (named) => `is not ${NAMED_FORMATS[named].noun}`,
});
