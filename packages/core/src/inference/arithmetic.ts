// Columns that follow from others: a product, a sum, or a time that comes after another.

import { NULL } from "../expression/build.ts";
import { parseExpression } from "../expression/parse.ts";
import { RowgateError } from "../problem.ts";
import { quotedName } from "../translation/sql.ts";
import { isNumber, isTime } from "../values/types.ts";
import { type Field, neighbours, numberAt, placesOf } from "./field.ts";
import { type CheckProposal, FEWEST_VALUES, toleranceFor } from "./proposal.ts";
import { percent } from "./tally.ts";

const NEIGHBOURS = 16;
const HOLDS = 0.95;

const OPERATIONS = [
  { sign: "*", idle: 1, apply: (a: number, b: number) => a * b },
  { sign: "+", idle: 0, apply: (a: number, b: number) => a + b },
];

interface Series {
  field: Field;
  values: Float64Array;
}

function seriesOf(fields: readonly Field[], wanted: (field: Field) => boolean): Series[] {
  return fields
    .filter((field) => wanted(field) && field.values.length > 1)
    .map((field) => ({ field, values: new Float64Array(field.rows).map((_, row) => numberAt(field, row)) }));
}

/** In quotes, unless an expression reads it as a column without them. */
function spellName(name: string): string {
  const column = { ...NULL };
  try {
    if (parseExpression(name, new Map([[name, column]])) === column) return name;
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
  }
  return quotedName(name);
}

function checkName({ name }: Field, ending: string): string {
  return `${
    name
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_")
      .toLowerCase()
      .slice(0, 60) ?? "column"
  }_${ending}`;
}

/** Nothing unless it holds in enough rows that tell: adding 0 or multiplying by 1 shows no more than a copy. */
function agreement(result: Series, a: Series, b: Series, { idle, apply }: (typeof OPERATIONS)[number], slack: number) {
  let [held, broken, telling] = [0, 0, 0];
  for (let row = 0; row < result.values.length; row++) {
    const [x, y, z] = [a.values[row], b.values[row], result.values[row]];
    const error = Math.abs(z - apply(x, y));
    if (Number.isNaN(error)) continue;
    if (error > slack + 1e-12 * Math.abs(z) + 1e-9) {
      if (++broken > 5 + held / 4) return undefined;
      continue;
    }
    held++;
    if (Math.min(Math.abs(x - idle), Math.abs(y - idle), Math.abs(z) / 10) > 2 * slack) telling++;
  }
  const holds = telling >= Math.max(FEWEST_VALUES, 4 * broken) && held + 1 >= HOLDS * (held + broken);
  return holds ? { held, broken } : undefined;
}

function formulaFor(result: Series, others: Series[]): CheckProposal[] {
  const { field } = result;
  const places = placesOf(field);
  // A rounded result may be off by one in its last place.
  const slack = places === 0 ? "0" : (10 ** -places).toFixed(places);
  for (const [index, a] of others.entries()) {
    for (const b of others.slice(index + 1)) {
      for (const operation of OPERATIONS) {
        const found = agreement(result, a, b, operation, Number(slack));
        if (!found) continue;
        const [name, formula] = [
          spellName(field.name),
          [a, b].map((each) => spellName(each.field.name)).join(` ${operation.sign} `),
        ];
        const difference = `${name} - ${operation.sign === "+" ? `(${formula})` : formula}`;
        const expect = places === 0 ? `${name} = ${formula}` : `abs(${difference}) <= ${slack}`;
        const evidence = `holds in ${percent(found.held, found.held + found.broken)}`;
        return [
          { field, name: checkName(field, "matches"), expect, evidence, tolerance: toleranceFor(found.broken, field) },
        ];
      }
    }
  }
  return [];
}

/** Only times whose ranges overlap: that birth dates precede order dates needs no rule. */
function orderFor({ field, values }: Series, earlier: Series): CheckProposal[] {
  const first = values.filter(Number.isFinite).sort()[0];
  const gaps = values.map((value, row) => value - earlier.values[row]).filter(Number.isFinite);
  const [broken, later] = [gaps.filter((gap) => gap < 0).length, gaps.filter((gap) => gap > 0).length];
  const overlapping = earlier.values.filter((value) => value > first).length;
  if (gaps.length < 30 || broken > 0.02 * gaps.length || Math.min(later, overlapping) < gaps.length / 3) return [];
  const expect = `${spellName(field.name)} >= ${spellName(earlier.field.name)}`;
  const evidence = `holds in ${percent(gaps.length - broken, gaps.length)}`;
  const tolerance = toleranceFor(broken, field);
  return [{ field, name: checkName(field, "in_order"), expect, after: earlier.field, evidence, tolerance }];
}

export function proposeChecks(fields: readonly Field[]): CheckProposal[] {
  const numbers = seriesOf(fields, ({ type, hints }) => isNumber(type) && !hints("key", "serial", "code"));
  const formulas = numbers.flatMap((result, index) =>
    result.field.values.length < 5 ? [] : formulaFor(result, neighbours(numbers, index, NEIGHBOURS)),
  );
  const times = seriesOf(fields, ({ type }) => isTime(type));
  const orders = times.flatMap((later, index) => {
    const others = neighbours(times, index, 6).filter(({ field }) => field.type === later.field.type);
    return others.flatMap((earlier) => orderFor(later, earlier)).slice(-1);
  });
  return [...new Map([...formulas, ...orders].map((check) => [check.name, check])).values()];
}
