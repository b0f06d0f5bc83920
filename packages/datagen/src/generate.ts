import { join } from "node:path";
import { RowgateError } from "@rowgate/core";
import { type Gap, PERIOD, type Recipe } from "./batch.ts";
import type { BatchFormat } from "./choices.ts";
import { type HistoryTruth, historyPieces, volumesOf } from "./history/history.ts";
import { type BatchOptions, type HistoryOptions, type Subject, settingsOf, spanOf } from "./options.ts";
import { fittedContract } from "./output/contract-text.ts";
import { writeFolder } from "./output/folder.ts";
import { CONTRACT_FILE, companionFile, TRUTH_FILE } from "./output/names.ts";
import { batchPieces, type Piece, type Tally, tablePieces } from "./output/pieces.ts";
import type { Kind, MismatchKind, Truth } from "./truth.ts";

export interface FolderOptions {
  /** `rowgate-data/<dataset>` by default. */
  out?: string;
  signal?: AbortSignal;
}

interface Generated {
  dataset: string;
  /** Gives the same bytes again. */
  seed: string;
  format: BatchFormat;
  /** The rules of a user's contract that no defect exercises, and why. */
  gaps: Gap[];
}

interface Summary extends Generated {
  rows: number;
  bad: number;
  kinds: (Kind & { rows: number })[];
  /** Defects of the batch as a whole, which make no row bad. */
  mismatches: (MismatchKind & { count: number })[];
}

export interface BatchInMemory extends Summary {
  /** The batch's file name, whose ending gives its format. */
  name: string;
  batch: string;
  contract: string;
  /** CSV, by table. */
  companions: Record<string, string>;
  truth: Truth;
}

export interface BatchInFolder extends Summary {
  files: { folder: string; batch: string; contract: string; truth: string; companions: Record<string, string> };
}

export interface HistoryInFolder extends Generated, Omit<HistoryTruth, "format"> {
  files: { folder: string; contract: string; truth: string };
}

/** In bytes. */
const MOST_IN_MEMORY = 2 ** 28;

/** The next multiple of 5% above the share of bad rows in any of the batches. */
function allowance(recipe: Recipe, sizes: number[], dirt: number): string {
  const most = Math.max(...sizes.map((rows) => Math.floor((20 * recipe.mostBad(rows, dirt)) / rows)));
  return `${5 * (most + 1)}%`;
}

async function planBatch(subject: Subject, options: BatchOptions) {
  const { recipe, seed, format, ...settings } = await settingsOf(subject, options);
  const { dataset, kinds, gaps } = recipe;
  const { rows, dirt } = settings;
  const batch = recipe.batch({ ...settings, period: PERIOD, serials: [100_000, Math.max(900_000, 4 * rows)] });
  const name = `batch.${format}`;
  const tables = batch.companions.map(([table], i): [string, string] => [table, companionFile(table, i)]);
  const tally: Tally = { bad: 0, kinds: new Map() };

  function* pieces(): Iterable<Piece> {
    const paths = tables.map(([table, file]): [string, string] => [table, `./${file}`]);
    yield [CONTRACT_FILE, fittedContract(recipe.contract, allowance(recipe, [rows], dirt), paths)];
    yield* batchPieces(name, batch, { format, rows, kinds }, tally);
    for (const [i, [, table]] of batch.companions.entries()) yield* tablePieces(tables[i][1], table, "csv");
  }

  return {
    dataset,
    name,
    pieces: pieces(),
    byTable: (of: (file: string) => string) => Object.fromEntries(tables.map(([table, file]) => [table, of(file)])),
    /** Complete once the pieces have been read. */
    summary: (): Summary => ({
      ...{ dataset, seed, format, rows, bad: tally.bad, gaps },
      kinds: kinds.map((kind) => ({ ...kind, rows: tally.kinds.get(kind.kind) ?? 0 })),
      mismatches: batch.mismatches.map(({ cases, ...kind }) => kind),
    }),
  };
}

/** A batch with its contract and truth, in memory. */
export async function generateBatch(subject: Subject, options: BatchOptions = {}): Promise<BatchInMemory> {
  const { name, pieces, byTable, summary } = await planBatch(subject, options);
  const texts = new Map<string, string>();
  const textOf = (file: string) => texts.get(file) ?? "";
  let length = 0;
  for (const [file, content] of pieces) {
    length += content.length;
    if (length > MOST_IN_MEMORY) {
      const hint = "Ask for fewer rows, or write it to a folder.";
      throw new RowgateError({ message: "the batch is too large to hold in memory", hint });
    }
    texts.set(file, textOf(file) + content.toString());
  }
  const [batch, contract, truth] = [name, CONTRACT_FILE, TRUTH_FILE].map(textOf);
  return { ...summary(), name, batch, contract, companions: byTable(textOf), truth: JSON.parse(truth) };
}

/** The same, streamed into a folder. */
export async function writeBatch(subject: Subject, options: BatchOptions & FolderOptions = {}): Promise<BatchInFolder> {
  const { dataset, name, pieces, byTable, summary } = await planBatch(subject, options);
  const folder = options.out ?? join("rowgate-data", dataset);
  await writeFolder(folder, pieces, options.signal);
  const pathOf = (file: string) => join(folder, file);
  const [batch, contract, truth] = [name, CONTRACT_FILE, TRUTH_FILE].map(pathOf);
  return { ...summary(), files: { folder, batch, contract, truth, companions: byTable(pathOf) } };
}

/** A batch a day, with a weekly rhythm, growth and labelled incidents. */
export async function writeHistory(
  subject: Subject,
  options: HistoryOptions & FolderOptions,
): Promise<HistoryInFolder> {
  const span = spanOf(options);
  const { recipe, seed, ...rest } = await settingsOf(subject, options);
  const settings = { ...rest, ...span };
  const truth: HistoryTruth = { format: 1, batches: [], incidents: [] };

  function* pieces(): Iterable<Piece> {
    yield [CONTRACT_FILE, fittedContract(recipe.contract, allowance(recipe, volumesOf(settings), settings.dirt), [])];
    yield* historyPieces(recipe, settings, truth);
    yield [TRUTH_FILE, `${JSON.stringify(truth, null, 2)}\n`];
  }

  const { dataset, gaps } = recipe;
  const folder = options.out ?? join("rowgate-data", dataset);
  await writeFolder(folder, pieces(), options.signal);
  const files = { folder, contract: join(folder, CONTRACT_FILE), truth: join(folder, TRUTH_FILE) };
  return { dataset, seed, ...truth, format: settings.format, gaps, files };
}

/** A batch and its companions, under the names that they have in a folder. */
export function filesOf({ name, batch, companions }: Pick<BatchInMemory, "name" | "batch" | "companions">) {
  const tables = Object.entries(companions).map(([table, content], i) => ({ name: companionFile(table, i), content }));
  return [{ name, content: batch }, ...tables];
}
