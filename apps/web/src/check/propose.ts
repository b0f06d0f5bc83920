import { defineContract, gateBytes, RowgateError } from "@rowgate/core";
import { Document, visit } from "yaml";

/** It names none of a file's columns, so a run profiles them all as extra ones. */
const BLANK = defineContract({ dataset: "blank", columns: { "\u2205": {} } });

/** A contract to start from: the file's columns, each with the type that its values look like. */
export async function proposeContract(bytes: Uint8Array, name: string): Promise<string> {
  const { report } = await gateBytes(bytes, { contract: BLANK, name });
  const headers = report.source.columns;
  // A contract cannot name a column whose name is empty or comes twice. Those stay extra ones.
  const isNamed = (name: string) => headers.includes(name) && headers.indexOf(name) === headers.lastIndexOf(name);
  const columns = report.columns.filter(({ origin, name }) => origin === "extra" && isNamed(name));
  if (columns.length === 0) throw new RowgateError({ message: "the file has no columns", place: { file: name } });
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
