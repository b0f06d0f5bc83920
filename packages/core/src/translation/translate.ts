import type { Node } from "../contract/document.ts";
import { LIMITS } from "../limits.ts";
import { suggest } from "../names.ts";
import { type Problem, RowgateError } from "../problem.ts";
import { code, counted, listed } from "../wording.ts";
import { dbt } from "./dbt/read.ts";
import type { Format, Table } from "./format.ts";
import { odcs } from "./odcs/read.ts";
import { Part } from "./part.ts";
import { tableSchema } from "./table-schema/read.ts";
import { Translation } from "./translation.ts";
import { ordered, toYaml } from "./write.ts";

/** The first with a mark wins: ODCS has a `schema` too, and a data package may list its `sources`. */
const FORMATS: Format[] = [odcs, tableSchema, dbt];

/** What to take from a file in another format. */
export interface Choice {
  /** One table of several. It names a Table Schema, which has no name of its own. */
  dataset?: string;
  /** Rules to leave out, which reports then show as skipped. */
  skip?: readonly string[];
}

/** Nothing, for a contract of Rowgate's own, even one that lacks a key or misnames it. */
export function formatOf(root: Node): Format | undefined {
  if (root.kind !== "map" || root.entries.has("dataset") || root.entries.has("columns")) return undefined;
  if (root.entries.get("fields")?.node.kind === "map") return undefined;
  return FORMATS.find(({ marks }) => marks.some((key) => root.entries.has(key)));
}

/** Loads one table of a file with `load`. Its `text` is the translation, which loads again with no choice to make. */
export function translate<Loaded>(root: Node, format: Format, choice: Choice, load: (document: Node) => Loaded) {
  const file = new Part(root);
  const stem = root.place.file.replace(/^.*[/\\:]|\..*$/gs, "");
  const table = choose(format.tablesOf(file, choice.dataset ?? (stem || "table")), choice.dataset, file);
  const translation = new Translation(table.name, table.part.place, choice.skip ?? []);
  format.translate(table.part, translation, file);
  const document = translation.toDocument();
  const problems: Problem[] = [...translation.problems];
  try {
    const loaded = load(document);
    if (problems.length === 0) return { ...loaded, text: toYaml(ordered(document)) };
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
    problems.push(...error.problems.map((problem) => translation.explain(problem)));
  }
  problems.sort((a, b) => (a.place?.line ?? 0) - (b.place?.line ?? 0));
  throw new RowgateError(problems.slice(0, LIMITS.contractProblems));
}

/** What `--dataset` may call each table, its own name first. One that the file does not name is left out. */
export function namesOfTables(root: Node, format: Format): string[][] {
  const tables = format.tablesOf(new Part(root), "").filter(({ name }) => name !== "");
  return tables.map((table) => [labelOf(table, tables), table.name, ...(table.alias ? [table.alias] : [])]);
}

function labelOf({ name, alias }: Table, all: Table[]): string {
  return alias && all.filter((table) => table.name === name).length > 1 ? alias : name;
}

function choose(tables: Table[], wanted: string | undefined, file: Part): Table {
  const refusal = (message: string, hint?: string) =>
    new RowgateError({ message, hint, place: { file: file.place.file } });
  if (tables.length === 0) throw refusal("the file describes no table");
  const found = tables.filter(({ name, alias }) => wanted === undefined || wanted === name || wanted === alias);
  if (found.length === 1) return found[0];
  const names = (some: Table[]) => some.map((table) => labelOf(table, tables));
  if (wanted !== undefined && found.length === 0) {
    throw refusal(`the file has no table ${code(wanted)}`, suggest(wanted, names(tables)));
  }
  const hint = `Pick one with \`--dataset\`: ${listed(names(found).map(code), "or", 25)}.`;
  throw refusal(`the file describes ${counted(found.length, "table")}`, hint);
}
