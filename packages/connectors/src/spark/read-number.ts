// Reads numbers from text, plain or in a declared format. Spark's own cast would round them, and take `NaN`.

import { LIMITS } from "@rowgate/core";
import { Inexpressible, NUMBER_NOTATIONS, type NumberFormat, numberFormatOf, SPARK } from "@rowgate/core/sql";
import { BARRIER, type Reader, verbatim } from "./reader.ts";

const { text: literal, matches } = SPARK;

const PLAIN: NumberFormat = { prefix: "", group: "", point: ".", suffix: "" };
const MINUS = "\u2212";
/** The characters that spreadsheets write for a mark. */
const ALIKE: Record<string, string> = { " ": " \xa0\u202f\u2009", "'": "'’" };

function patternOf({ group, point }: NumberFormat): string {
  const [gap, dot] = [`[${ALIKE[group] ?? group}]`, `[${point}]`];
  const bare = `(?:\\d+(?:${dot}\\d*)?|${dot}\\d+)(?:[eE][+-]?\\d+)?`;
  const indian = group === "," ? "|[1-9]\\d?(?:,\\d\\d)+,\\d{3}" : "";
  const grouped = group ? `|(?:[1-9]\\d{0,2}(?:${gap}\\d{3})+${indian})(?:${dot}\\d*)?` : "";
  return `[-+${MINUS}]?(?:${bare}${grouped})`;
}

/** A minus may stand on either side of a prefix. Null, if the text lacks either unit. */
function withoutUnits(text: string, format: NumberFormat): string {
  const [prefix, suffix] = [format.prefix, format.suffix].map((unit) => verbatim(unit.trim()));
  if (prefix + suffix === "") return text;
  const shape = literal(`(?s)\\A(?:${prefix ? `(-)${prefix}\\h*+\\+?(?![-+])` : "((?!))"}|${prefix})(.+)${suffix}\\z`);
  return `if(${text} rlike ${shape}, ${SPARK.trim(`regexp_replace(${text}, ${shape}, '$1$2')`)}, null)`;
}

/** `text` is a tidied cell, and `own` starts the names of the columns that it adds. */
export function numberReader(
  type: "integer" | "decimal",
  sample: string | undefined,
  text: string,
  own: string,
): Reader {
  const format = (sample !== undefined && numberFormatOf(sample)) || PLAIN;
  const [bare, plain, mantissa, digits, scale, valid] = ["bare", "plain", "mantissa", "digits", "scale", "valid"].map(
    (name) => own + name,
  );
  const marks = literal(`E${MINUS}${format.point}${ALIKE[format.group] ?? format.group}`);
  const exponent = `if(contains(${plain}, 'e'), coalesce(try_cast(substring_index(${plain}, 'e', -1) as int), 999), 0L)`;
  const places = `if(contains(${mantissa}, '.'), length(${mantissa}) - instr(${mantissa}, '.'), 0)`;
  const fits = `greatest(length(${digits}) - least(${scale}, 0), ${scale}) <= ${LIMITS.digits}`;
  const isWhole = `(${scale} <= 0 or trim(leading '0' from right(${digits}, cast(${scale} as int))) = '')`;
  const ofValid = (sql: string) => `if(${valid}, ${sql}, null)`;
  return {
    steps: [
      [`${withoutUnits(text, format)} as ${bare}`],
      [`if(${matches(bare, patternOf(format))}, translate(${bare}, ${marks}, 'e-.'), null) as ${plain}`],
      [`substring_index(${plain}, 'e', 1) as ${mantissa}`],
      [`replace(trim(leading '+-' from ${mantissa}), '.') as ${digits}`, `${places} - ${exponent} as ${scale}`],
      [`${plain} is not null and ${fits}${type === "integer" ? ` and ${isWhole}` : ""} and ${BARRIER} as ${valid}`],
    ],
    survey: {
      whole: `max(${ofValid(`length(trim(leading '0' from ${digits})) - ${scale}`)})`,
      most: `max(${ofValid(scale)})`,
      fewest: `min(${ofValid(scale)})`,
      ...(sample === undefined && rivalsOf(type, text, valid)),
    },
    finish(found) {
      if (found("grouped") > 0 || found("commas") > found("points")) {
        throw new Inexpressible("has numbers in another spelling than the plain one, and declares no `format`");
      }
      const [places, fewest] = ["most", "fewest"].map((name) => (type === "integer" ? 0 : Math.max(0, found(name))));
      const precision = Math.max(1, found("whole")) + places;
      if (precision > SPARK.precision) throw new Inexpressible(`needs more than ${SPARK.precision} digits`);
      const sql = `cast(${ofValid(plain)} as decimal(${precision}, ${places}))`;
      return { value: { sql, places, uneven: fewest < places }, rejected: `(${text} is not null and not ${valid})` };
    },
  };
}

/** What tells whether the vector engine might choose another spelling for the column, or find it ambiguous. */
function rivalsOf(type: "integer" | "decimal", text: string, valid: string) {
  const others = NUMBER_NOTATIONS[type].spellings.slice(1).flatMap((sample) => numberFormatOf(sample) ?? []);
  const readWith = (point: string) =>
    matches(text, others.flatMap((format) => (format.point === point ? patternOf(format) : [])).join("|"));
  const isPointed = `${valid} and contains(${text}, '.')`;
  const mayBeThousands = `locate('.', ${text}) = length(${text}) - 3 and ${readWith(",")}`;
  return {
    grouped: `count_if(not ${valid} and ${text} rlike ${literal(`[^-+.\\deE${MINUS}]`)} and ${readWith(".")})`,
    commas: `count_if(${type === "integer" ? `(not ${valid} or ${isPointed})` : `not ${valid}`} and ${isWholeWithCommas(type, text)} and ${readWith(",")})`,
    points: `count_if(${isPointed} and not (${mayBeThousands}))`,
  };
}

/** `2,5` and `1e-1` are integers in no spelling. */
function isWholeWithCommas(type: "integer" | "decimal", text: string): string {
  return type === "integer"
    ? `not ${text} rlike ${literal(",0*[1-9]|^[^,]*[eE]")}`
    : `${text} rlike ${literal("[^-+\\deE]")}`;
}
