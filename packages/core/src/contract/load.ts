import { stringify } from "yaml";
import * as z from "zod/mini";
import { LIMITS } from "../limits.ts";
import { RowgateError } from "../problem.ts";
import { type Choice, formatOf, translate } from "../translation/translate.ts";
import { code, grouped, quote } from "../wording.ts";
import { readShare } from "./amounts.ts";
import { readCheck } from "./checks/registry.ts";
import { readColumn, spreadPii } from "./columns.ts";
import type { ContractDefinition } from "./definition.ts";
import { readDerived } from "./derived.ts";
import { type Node, readObject, readText } from "./document.ts";
import { Draft } from "./draft.ts";
import { type Contract, EXTRA_COLUMNS } from "./model.ts";
import { readMonitoring } from "./monitoring.ts";
import { about, action, flag, listOf, name, names, text } from "./options.ts";
import { Problems } from "./problems.ts";
import { readValue, Section } from "./section.ts";

const namedTexts = z.record(z.string(), text);

export const CONTRACT_KEYS = {
  $schema: about("Where an editor finds the JSON Schema of contracts.", text),
  dataset: about("The name of the data, and of its folder of outputs.", name),
  description: about("What the data is.", text),
  owner: about("Who answers for it.", text),
  upstream: about("The datasets that it is made from.", names),
  downstream: about("The datasets that are made from it.", names),
  encoding: about(
    "The source's and its companions' encoding, if it is not UTF-8 and there is no byte order mark.",
    name,
  ),
  header: about("`false` if a CSV file has none, and holds the columns in their order. The default is `true`.", flag),
  on_fail: about("The action of row rules that name none. The default is `quarantine`.", action),
  max_quarantined: about("A share or a count of rows. More than this blocks the batch. The default is `5%`.", text),
  extra_columns: about("What happens to columns that it does not name. The default is `keep`.", z.enum(EXTRA_COLUMNS)),
  missing_values: about("Texts that mean a missing value, besides the empty cell.", listOf(text)),
  allow_empty: about("Whether a batch with no records may be published. The default is `false`.", flag),
  allow_blank_lines: about("Whether blank lines are skipped, or block the batch. The default is `true`.", flag),
  allow_absent_keys: about(
    "Whether a column that no JSON record has is missing values, or blocks the batch. The default is `true`.",
    flag,
  ),
  allow_uneven_files: about(
    "Whether some of a batch's files may lack a column that others have. The default is `false`.",
    flag,
  ),
  with: about("Companion tables by name, each a path from the contract's folder.", namedTexts),
  columns: about("The columns by name, in the order of the clean output.", z.unknown()),
  derive: about("Columns to add to clean rows, each an expression.", namedTexts),
  checks: about("Rules across columns, across rows, and about the whole batch.", z.unknown()),
  skipped: about("Rules that are not run, each a name and the reason. Reports show them as skipped.", namedTexts),
  sla: about("When batches are due. Without it, the freshness monitor learns their rhythm.", z.unknown()),
  monitors: about("Each monitor's action or settings, by its signal.", z.unknown()),
};

/**
 * Loads a contract from YAML or JSON, or throws a `RowgateError` with all its problems, placed in `file`.
 * One in ODCS, dbt's or Table Schema's form is translated.
 */
export function parseContract(source: string, file: string, choice: Choice = {}): Contract {
  const problems = new Problems();
  const root = readText(source, file, problems);
  const format = formatOf(root);
  if (format) return translate(root, format, choice, (document) => load(document, problems));
  const contract = { ...load(root, problems), text: source };
  if (choice.dataset === undefined || choice.dataset === contract.dataset) return contract;
  const message = `the contract is for ${code(contract.dataset)}, and not ${code(choice.dataset)}`;
  throw new RowgateError({ message, place: { file } });
}

/** Of the text of a contract that loads. Rowgate's own form has none. */
export function formatNameOf(source: string): string | undefined {
  return formatOf(readText(source, "contract", new Problems()))?.name;
}

/** Loads a contract from the object that its YAML would spell. */
export function defineContract(definition: ContractDefinition): Contract {
  const problems = new Problems();
  return { ...load(readObject(definition, problems), problems), text: stringify(definition) };
}

function load(root: Node, problems: Problems): Omit<Contract, "text"> {
  if (root.kind !== "map") {
    const hint = "A contract starts with `dataset:` and `columns:`.";
    throw new RowgateError({ message: "this is not a contract", hint, place: root.place });
  }
  const top = new Section(root, CONTRACT_KEYS, problems);
  top.require("dataset", "Name the data, as in `dataset: orders`.");
  top.require("columns", "List them, as in `columns: { id: { required: true } }`.");
  const draft = readBody(top);
  const { columns, derived, rules, onFail } = draft;
  const skipped = top.entries("skipped", "old_rule: it needs Soda").map(({ key, node, place }): [string, string] => {
    draft.claimId(key, place);
    return [key, readValue(key, node, text, problems) ?? ""];
  });
  const allowUnevenFiles = top.get("allow_uneven_files") ?? false;
  if (allowUnevenFiles) for (const column of columns) column.mayBeAbsentInPart = true;
  const contract: Omit<Contract, "text"> = {
    dataset: top.parse("dataset", readDataset) ?? "",
    description: top.get("description"),
    owner: top.get("owner"),
    upstream: top.get("upstream") ?? [],
    downstream: top.get("downstream") ?? [],
    encoding: top.get("encoding"),
    maxQuarantined: top.parse("max_quarantined", readAllowance) ?? readAllowance("5%"),
    extraColumns: top.get("extra_columns") ?? "keep",
    missingValues: top.get("missing_values")?.map((value) => value.trim().normalize()) ?? [],
    allowEmpty: top.get("allow_empty") ?? false,
    allowBlankLines: top.get("allow_blank_lines") ?? true,
    allowAbsentKeys: top.get("allow_absent_keys") ?? true,
    allowUnevenFiles,
    header: top.get("header") ?? true,
    onMalformed: onFail === "block" ? "block" : "quarantine",
    companions: top
      .entries("with", "customers: ./customers.csv")
      .map(({ key, node }) => [key, readValue(key, node, name, problems) ?? ""]),
    columns,
    derived,
    rules,
    skipped,
    ...readMonitoring(top),
  };
  problems.throwIfAny();
  return contract;
}

function readBody(top: Section<typeof CONTRACT_KEYS>): Draft {
  const draft = new Draft(top.problems, top.get("on_fail") ?? "quarantine");
  const columns = top.entries("columns", "order_id: { type: string }");
  if (columns.length > LIMITS.columns) {
    const message = `the contract has more than ${grouped(LIMITS.columns)} columns`;
    throw new RowgateError({ message, place: top.placeOf("columns") });
  }
  if (columns.length === 0) {
    // Every name that a check uses would be unknown, and that would bury the cause.
    if (top.isEmpty("columns")) top.refuse("columns", "the contract names no column");
    return draft;
  }
  for (const finish of columns.map((column) => readColumn(column, draft))) finish?.();
  spreadPii(draft.columns);
  for (const entry of top.entries("derive", "vat: round(total * 0.2, 2)")) readDerived(entry, draft);
  for (const check of top.items("checks")) readCheck(check, draft);
  return draft;
}

/** It names a folder, on any system. */
export function isDatasetName(text: string): boolean {
  return text.length <= 128 && !/^[.\s]|[.\s]$|[/\\:*?"<>|]|[^ -~\u00a0-\uffff]/.test(text);
}

function readDataset(dataset: string): string {
  if (isDatasetName(dataset)) return dataset.normalize();
  const hint = "It names a folder: use up to 128 letters, digits, `_`, `-` and inner dots, as in `shop.orders`.";
  throw new RowgateError({ message: `${quote(dataset)} cannot be the name of a dataset`, hint });
}

function readAllowance(source: string): Contract["maxQuarantined"] {
  if (source.endsWith("%")) return { share: readShare(source) };
  if (/^\d{1,15}$/.test(source)) return { rows: Number(source) };
  const hint = "Write a share as `5%`, and a count of rows as `100`.";
  throw new RowgateError({ message: `${quote(source)} is neither a share nor a count`, hint });
}
