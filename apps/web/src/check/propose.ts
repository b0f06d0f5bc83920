import {
  type ColumnProfile,
  defineContract,
  gateBytes,
  looseName,
  parseContract,
  type Report,
  RowgateError,
} from "@rowgate/core";
import { Document, visit } from "yaml";

/** It names none of a file's columns, so a run profiles them all as extra ones. */
const BLANK = defineContract({ dataset: "blank", columns: { "\u2205": {} } });

const SAMPLE_BYTES = 4 * 2 ** 20;
const CLOSE_BRACKET = 0x5d;

const ADVICE = " Add rules such as `required: true`, `unique: true`,\n `min: 0`, `values: [a, b]` or `format: email`.";

/** A contract to start from: the file's columns, each with the type that its values look like. */
export async function proposeContract(whole: Uint8Array, name: string): Promise<string> {
  // A record that is cut short is only malformed, but a JSON array needs its end.
  const bytes = whole.subarray(-64).includes(CLOSE_BRACKET) ? whole : whole.subarray(0, SAMPLE_BYTES);
  const { report } = await gateBytes(bytes, { contract: BLANK, name });
  const types = new Map(nameable(report).map(({ name, looks_like = "string" }) => [name, looks_like]));
  if (types.size === 0) throw new RowgateError({ message: "the file has no columns", place: { file: name } });
  const text = contractText(name, types);
  if (report.source.format === "csv" || report.source.format === "tsv") return text;

  // A profile does not tell objects and arrays from text, but a trial does.
  const { checks, rows } = (await gateBytes(bytes, { contract: parseContract(text, "contract"), name })).report;
  const misfits = new Map(checks.map(({ id, failed_rows }) => [id, failed_rows]));
  for (const { name, nulls } of report.columns) {
    const isNested = (misfits.get(`${name}.type`) ?? 0) * 2 > rows.received - nulls;
    if (isNested && types.get(name) === "string") types.set(name, "json");
  }
  return contractText(name, types);
}

/** A contract cannot name a column whose name is empty or comes twice. Those stay extra ones. */
function nameable({ source, columns }: Report): ColumnProfile[] {
  const copies = new Map<string, number>();
  for (const header of source.columns.map(looseName)) copies.set(header, (copies.get(header) ?? 0) + 1);
  return columns.filter(({ origin, name }) => origin === "extra" && copies.get(looseName(name)) === 1);
}

function contractText(file: string, types: Map<string, string>): string {
  const words = file.replace(/(\.\w+)?(\.gz)?$/i, "").match(/[\p{L}\p{N}]+/gu) ?? ["batch"];
  const document = new Document({
    dataset: words.join("_").toLowerCase().slice(0, 100),
    max_quarantined: "5%",
    columns: new Map([...types].map(([name, type]) => [name, { type }])),
  });
  visit(document, {
    Map(_, map, path) {
      map.flow = path.length > 3;
    },
  });
  document.comment = ADVICE;
  return document.toString({ lineWidth: 0 });
}
