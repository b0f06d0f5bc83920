import { defineContract, gateBytes, looseName } from "@rowgate/core";
import { Document, visit } from "yaml";

/** It names none of a file's columns, so a run profiles them all as extra ones. */
const BLANK = defineContract({ dataset: "blank", columns: { "\u2205": {} } });

/** A contract to start from: the file's columns, each with the type that its values look like. */
export async function proposeContract(bytes: Uint8Array, name: string): Promise<string> {
  const { report } = await gateBytes(bytes, { contract: BLANK, name });
  const found = report.columns.filter(({ origin }) => origin === "extra");
  // Of two names that a contract could not tell apart, the second stays an extra column.
  const distinct = new Map(found.toReversed().map((column) => [looseName(column.name), column]));
  const columns = found.filter((column) => distinct.get(looseName(column.name)) === column);
  const document = new Document({
    dataset: datasetOf(name),
    max_quarantined: "5%",
    columns: new Map(columns.map(({ name, looks_like = "string" }) => [name, { type: looks_like }])),
  });
  visit(document, {
    Map(_, map, path) {
      map.flow = path.length > 3;
    },
  });
  document.comment =
    " Add rules such as `required: true`, `unique: true`,\n `min: 0`, `values: [a, b]` or `format: email`.";
  return document.toString({ lineWidth: 0 });
}

function datasetOf(file: string): string {
  const stem = file.replace(/(\.\w+)?(\.gz)?$/i, "");
  return (
    stem
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("_")
      .toLowerCase()
      .slice(0, 100) ?? "batch"
  );
}
