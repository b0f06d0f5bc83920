// A companion table has no contract, so a column gets a type only if every one of its values is plainly of it.

import { looseName, type Staged, type StagedColumn } from "@rowgate/core";
import { MOST_DIGITS, selectStaged } from "./files.ts";
import type { Session } from "./session.ts";

const DAY = String.raw`\d{4}-\d\d-\d\d`;
/** `007` is no number here, and so keeps its zeros. */
const WHOLE = "-?(0|[1-9][0-9]{0,17})";

const PLAIN: [type: string, pattern: string][] = [
  ["BIGINT", WHOLE],
  ["DECIMAL", String.raw`${WHOLE}(\.\d{1,20})?`],
  ["BOOLEAN", "(?i)true|false"],
  ["DATE", DAY],
  ["TIMESTAMPTZ", String.raw`${DAY}([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[+-]\d\d(:?\d\d)?)?)?`],
];

/** A query of the rows with those types. A column that is text in the batch stays text, so that the two can be joined. */
export async function inferTypes(session: Session, rows: Staged, batch: StagedColumn[]): Promise<string> {
  const texts = new Set(batch.flatMap(({ name, type }) => (type === "string" ? [looseName(name)] : [])));
  const asText = rows.columns.map(() => "VARCHAR");
  const findings = rows.columns.flatMap((_, i) => {
    const cell = `#${i + 1}`;
    const fits = PLAIN.map(([type, pattern], kind) => {
      const isReal = /^(DATE|TIME)/.test(type) ? ` and try_cast(${cell} as timestamp) is not null` : "";
      return `when regexp_full_match(${cell}, '${pattern}')${isReal} then ${1 << kind}`;
    });
    const kinds = `bit_or(case when ${cell} is null then 0 ${fits.join(" ")} else ${1 << PLAIN.length} end)`;
    return [kinds, `max(strlen(split_part(${cell}, '.', 2)))`];
  });
  const [found] = await session.rows(`select ${findings.join(", ")} from (${selectStaged(rows, asText)})`);
  const types = rows.columns.map(({ name }, i) => {
    const kinds = [...PLAIN.map(([type]) => type), "VARCHAR"].filter((_, kind) => Number(found[2 * i]) & (1 << kind));
    const type = WIDER.get(kinds.join(" ")) ?? (kinds.length === 1 ? kinds[0] : "VARCHAR");
    if (texts.has(looseName(name))) return "VARCHAR";
    return type === "DECIMAL" ? `DECIMAL(${MOST_DIGITS},${found[2 * i + 1]})` : type;
  });
  return selectStaged(rows, types);
}

const WIDER = new Map([
  ["BIGINT DECIMAL", "DECIMAL"],
  ["DATE TIMESTAMPTZ", "TIMESTAMPTZ"],
]);
