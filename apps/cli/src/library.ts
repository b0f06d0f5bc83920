// The package's entry: `import { check, loadContract } from "rowgate"`.

import { Readable } from "node:stream";
import {
  type GateOptions,
  gateFile,
  gateObjects,
  type Input,
  readContract,
  reconcile as reconcileInputs,
} from "@rowgate/connectors";
import type { InferOptions, CoverageOptions as LoadedCoverageOptions } from "@rowgate/connectors/inference";
import {
  type Choice,
  type Contract,
  type ContractDefinition,
  code,
  defineContract,
  RowgateError,
  suggest,
} from "@rowgate/core";
import type { Coverage, Inference } from "@rowgate/core/inference";

export type { Input } from "@rowgate/connectors";
export type {
  CheckResult,
  Choice,
  ColumnProfile,
  Contract,
  ContractDefinition,
  Format,
  Problem,
  Reconciliation,
  Report,
  Status,
} from "@rowgate/core";
export type { Adviser, Gap } from "@rowgate/core/inference";
export type {
  BatchInFolder,
  BatchInMemory,
  BatchOptions,
  Defect,
  FolderOptions,
  HistoryInFolder,
  HistoryOptions,
  Subject,
  Truth,
} from "@rowgate/datagen";
export { generateBatch, writeBatch, writeHistory } from "@rowgate/datagen";
export type { Challenge, Grade, GradeOptions, Trial, TrialOptions, Validator } from "@rowgate/grader";
export { commandValidator, gradeFile, gradeRows, gradeValidator, sqlValidator } from "@rowgate/grader";
export type { Coverage, Inference, InferOptions };
export { RowgateError };

/** A contract file's path, the same keys as an object, or what `loadContract` gave. */
export type ContractSource = string | ContractDefinition | Contract;

export interface CheckOptions
  extends Omit<GateOptions, "contract" | "history" | "onGathered" | "onQuarantine" | "ownsProcess"> {
  contract: ContractSource;
  /** `false` neither reads history nor records the run. By default it is where the command has it. */
  history?: false | { home?: string; server?: string; token?: string };
}
export type CheckObjectsOptions = Pick<CheckOptions, "contract" | "with" | "at" | "name">;

export interface ReconcileOptions extends Omit<NonNullable<Parameters<typeof reconcileInputs>[2]>, "contract"> {
  contract?: ContractSource;
}

export interface CoverageOptions extends Omit<LoadedCoverageOptions, "contract"> {
  contract: ContractSource;
}

export type Run = Awaited<ReturnType<typeof gateFile>>;
export type FileRun = Required<Run>;
export type ObjectsRun = Awaited<ReturnType<typeof gateObjects>>;

/** Loads a contract once, for many batches. A faulty one rejects with a `RowgateError` that holds all its problems. */
export async function loadContract(source: ContractSource, choice?: Choice): Promise<Contract> {
  if (typeof source === "string") return readContract(source, choice);
  return isLoaded(source) ? source : defineContract(source);
}

/** Gates records in memory. It writes nothing, and gives back the clean and the quarantined records. */
export function check(records: readonly object[], options: CheckObjectsOptions): Promise<ObjectsRun>;
/** Gates a file or a stream, and publishes to `out`. A blocked batch does not reject: see `report.status`. */
export function check(input: Input, options: CheckOptions & { dryRun?: false }): Promise<FileRun>;
/** Gives the verdict on a file or a stream. With `dryRun` it writes nothing, and so there are no `files`. */
export function check(input: Input, options: CheckOptions): Promise<Run>;
export async function check(source: Input | readonly object[], options: CheckOptions): Promise<Run | ObjectsRun> {
  // Node ends the process if a stream fails before it is read. Reading it reports that failure all the same.
  for (const input of [source, ...Object.values(options.with ?? {})])
    if (input instanceof Readable) input.on("error", () => {});
  refuseUnknownOptions(options);
  const contract = await loadContract(options.contract);
  if (isInput(source)) return checkInput(source, options, contract);
  if (Array.isArray(source)) return gateObjects(source, { ...options, contract, history: undefined });
  throw new RowgateError({
    message: "the source is not a path, a stream or an array of objects",
    hint: "To check text or bytes that are in memory, pass `Readable.from([content])`.",
  });
}

const OPTIONS: Record<keyof CheckOptions, unknown> = {
  ...{ contract: 0, with: 0, at: 0, name: 0, out: 0, dryRun: 0, history: 0, publish: 0, mode: 0, where: 0 },
  ...{ format: 0, delimiter: 0, encoding: 0, outFormat: 0, threads: 0, signal: 0, onProgress: 0 },
  ...{ engine: 0, orderBy: 0 },
};

/** A misspelt `dryRun` would publish. */
function refuseUnknownOptions(options: CheckOptions): void {
  const unknown = Object.keys(options).find((key) => !Object.hasOwn(OPTIONS, key));
  if (unknown === undefined) return;
  throw new RowgateError({ message: `unknown option ${code(unknown)}`, hint: suggest(unknown, Object.keys(OPTIONS)) });
}

async function checkInput(input: Input, { history = {}, ...options }: CheckOptions, contract: Contract): Promise<Run> {
  if (history === false) return gateFile(input, { ...options, contract });
  const { gateRecorded, Recorder } = await import("@rowgate/api/recording");
  const { env } = process;
  const environment = {
    ...env,
    ROWGATE_HOME: history.home ?? env.ROWGATE_HOME,
    ROWGATE_SERVER: history.server ?? env.ROWGATE_SERVER,
    ROWGATE_TOKEN: history.token ?? env.ROWGATE_TOKEN,
  };
  const recorder = await Recorder.open(environment, { readOnly: options.dryRun });
  try {
    return await gateRecorded(input, { ...options, contract }, recorder);
  } finally {
    for (const warning of await recorder.finish()) process.emitWarning(warning, "RowgateWarning");
  }
}

/** Compares two sources, or arrays of objects, by their rows, their keys and their exact sums. */
export async function reconcile(
  first: Input | readonly object[],
  second: Input | readonly object[],
  { contract, ...options }: ReconcileOptions = {},
): ReturnType<typeof reconcileInputs> {
  return reconcileInputs(first, second, { ...options, contract: contract ? await loadContract(contract) : undefined });
}

/** Proposes a contract from a batch, which may be dirty. */
export async function infer(source: Input | readonly object[], options: InferOptions = {}): Promise<Inference> {
  return (await import("@rowgate/connectors/inference")).inferFile(source, options);
}

/** Puts defects into a batch's clean rows, and tells which of them the contract lets through. */
export async function coverage(source: Input | readonly object[], options: CoverageOptions): Promise<Coverage> {
  const { coverageOfFile } = await import("@rowgate/connectors/inference");
  return coverageOfFile(source, { ...options, contract: await loadContract(options.contract) });
}

/** A definition has no `maxQuarantined`: it spells that key `max_quarantined`. */
function isLoaded(source: ContractDefinition | Contract): source is Contract {
  return Array.isArray(source?.columns) && "maxQuarantined" in source;
}

function isInput(source: unknown): source is Input {
  return typeof source === "string" || Symbol.asyncIterator in Object(source);
}
