// Mutation testing for a contract: defects are put into clean rows, and the gate is asked to find them.

import type { Contract } from "../contract/model.ts";
import type { Host } from "../engine/host.ts";
import { absentColumns } from "../engine/plan.ts";
import { fieldsIn } from "../inference/field.ts";
import { nameable } from "../inference/infer.ts";
import { FEWEST_VALUES, idOf, type Proposal } from "../inference/proposal.ts";
import { type SampledColumn, takeSample } from "../inference/sample.ts";
import { study } from "../inference/study.ts";
import { ABSENT } from "../inference/tally.ts";
import { writeInline } from "../inference/write.ts";
import { RowgateError } from "../problem.ts";
import { bind, UNBOUND } from "../records/binding.ts";
import type { Source } from "../records/layout.ts";
import { isNumber } from "../values/types.ts";
import { code, counted, listed } from "../wording.ts";
import { type Defect, defectsOf } from "./defects.ts";
import { prepareTrials, type Surroundings, type Trial } from "./trial.ts";

export interface CoverageRequest extends Surroundings {
  source: Source;
}

interface Outcome {
  column: string;
  kind: Defect["kind"];
  description: string;
  /** In how many rows it was put, and how many of those were set aside. */
  injected: number;
  stopped: number;
}

export interface Gap extends Outcome {
  /** The rule that would stop it, as a line of YAML, and the contract's key that it goes under. */
  suggestion: string;
  under: "columns" | "checks";
}

export interface Coverage {
  dataset: string;
  /** The share of the kinds of defect that are stopped. */
  score: number;
  /** How many clean rows were used. */
  rows: number;
  gaps: Gap[];
  covered: Outcome[];
}

interface Mutant extends Defect {
  proposal: Proposal;
  /** Its column's position in the sample. */
  index: number;
  injected: number;
  stopped: number;
}

const TRIES = 5;
/** One row may get through by chance, as when a value that a check needs is missing. */
const ENOUGH_STOPPED = 0.8;
const MOST_ROWS = 5000;

export async function measureCoverage(host: Host, { source, ...surroundings }: CoverageRequest): Promise<Coverage> {
  const { contract } = surroundings;
  const sampled = sampleFor(host, source, contract);
  const trial = await prepareTrials(host, surroundings);
  const clean = cleanRowsOf(sampled, await trial(sampled), source);

  // A column that the contract does not name may be a `pii` one under another header.
  const declared = new Map(contract.columns.map(({ name, pii }) => [name, pii]));
  const hides = (name: string) => declared.get(name) ?? contract.columns.some(({ pii }) => pii);
  const fields = fieldsIn(clean, contract.missingValues).fields.map((field) =>
    hides(field.name) ? { ...field, pii: "the contract says so" } : field,
  );
  const proposals = study(fields);
  const mutants = proposals.flatMap((proposal) => {
    const counts = { proposal, index: fields.indexOf(proposal.field), injected: 0, stopped: 0 };
    return defectsOf(proposal, fields).map((defect): Mutant => ({ ...defect, ...counts }));
  });
  await inject(mutants, clean, trial);

  const tried = mutants.filter(({ injected }) => injected > 0);
  if (tried.length === 0) {
    throw new RowgateError({
      message: "its rows suggest no defect to try",
      hint: "Use a larger batch.",
      place: { file: source.name },
    });
  }
  const isStopped = ({ injected, stopped }: Mutant) => stopped >= ENOUGH_STOPPED * injected;
  const covered = tried.filter(isStopped).map(outcomeOf);
  const gaps = tried
    .filter((mutant) => !isStopped(mutant))
    .map((mutant) => ({ ...outcomeOf(mutant), ...remedyFor(mutant.proposal, proposals, contract) }));
  return {
    dataset: contract.dataset,
    score: covered.length / tried.length,
    rows: clean[0].cells.length,
    gaps,
    covered,
  };
}

/** Under the contract's names. */
function sampleFor({ disk }: Host, source: Source, contract: Contract): SampledColumn[] {
  const { layout, columns, rows } = takeSample(disk, source, contract.columns, contract.header);
  const binding = bind(contract, layout);
  const lacking = [...absentColumns({ contract, layout, binding })]
    .map((index) => contract.columns[index])
    .filter(({ mayBeAbsent }) => !mayBeAbsent);
  if (lacking.length > 0) {
    const message = `the source lacks ${listed(lacking.map(({ name }) => code(name)))}`;
    throw new RowgateError({ message, place: { file: source.name } });
  }
  const blank = { cells: new Array<string>(rows).fill(""), typed: false, json: false };
  const own = contract.columns.map(({ name }, index) => {
    const field = binding.fields[index];
    return { ...(field === UNBOUND ? blank : columns[field]), name };
  });
  const extras = contract.extraColumns === "drop" ? [] : binding.extras.map(({ field }) => columns[field]);
  return [...own, ...nameable(extras)];
}

function cleanRowsOf(columns: SampledColumn[], setAside: boolean[], { name }: Source): SampledColumn[] {
  const rows = setAside.flatMap((isBad, row) => (isBad ? [] : [row]));
  if (rows.length < FEWEST_VALUES) {
    const message = `it has ${counted(rows.length, "clean row")}, and coverage needs ${FEWEST_VALUES}`;
    throw new RowgateError({ message, hint: "`rowgate check --dry-run` shows why rows fail.", place: { file: name } });
  }
  const step = Math.ceil(rows.length / MOST_ROWS);
  const kept = rows.filter((_, i) => i % step === 0);
  return columns.map((column) => ({ ...column, cells: kept.map((row) => column.cells[row]) }));
}

/**
 * A row gets one defect at most, and every other row none, so spellings and majorities stay as they were.
 * A small batch therefore takes many rounds.
 */
async function inject(mutants: Mutant[], clean: readonly SampledColumn[], trial: Trial): Promise<void> {
  // Thinning a sample can change a verdict, as when a group loses its majority.
  const wasSetAside = await trial(clean);
  const places = wasSetAside.flatMap((isBad, row) => (row % 2 === 1 && !isBad ? [row] : []));
  let waiting = Array.from({ length: TRIES }, () => mutants).flat();
  for (let round = 0; waiting.length > 0; round++) {
    const columns = clean.map((column) => ({ ...column, cells: [...column.cells] }));
    const spoiled = new Map<number, Mutant>();
    const stride = Math.max(1, Math.floor(places.length / waiting.length));
    waiting = waiting.filter((mutant, turn) => {
      const { cells } = columns[mutant.index];
      for (let i = 0; i < places.length && spoiled.size < places.length; i++) {
        const row = places[(round + turn * stride + i) % places.length];
        const isFree = !spoiled.has(row) && mutant.proposal.field.ids[row] !== ABSENT;
        const text = isFree ? mutant.spoil(cells[row], row) : undefined;
        if (text === undefined || text === cells[row]) continue;
        cells[row] = text;
        spoiled.set(row, mutant);
        return false;
      }
      return true;
    });
    if (spoiled.size === 0) return;
    const setAside = await trial(columns);
    for (const [row, mutant] of spoiled) {
      mutant.injected++;
      if (setAside[row]) mutant.stopped++;
    }
  }
}

function outcomeOf({ proposal, kind, description, injected, stopped }: Mutant): Outcome {
  return { column: proposal.field.name, kind, description, injected, stopped };
}

function remedyFor(
  proposal: Proposal,
  all: readonly Proposal[],
  contract: Contract,
): Pick<Gap, "suggestion" | "under"> {
  if ("expect" in proposal) return { suggestion: writeInline(proposal), under: "checks" };
  const { field } = proposal;
  const column = contract.columns.find(({ name }) => name === field.name);
  const declared = column?.type ?? "string";
  const isReadRightly = declared === field.type || (isNumber(declared) && isNumber(field.type));
  // A rule for numbers needs the column to be read as numbers, and a set to be read in one letter case.
  const needed = ["required", "unique", "determined_by"].includes(proposal.key)
    ? []
    : [
        ...(isReadRightly ? [] : ["type", ...(field.format ? ["format"] : [])]),
        ...(proposal.key === "values" && !column?.normalize ? ["normalize"] : []),
      ];
  const rules = all.filter(
    (each) => each === proposal || (each.field === field && "key" in each && needed.includes(each.key)),
  );
  const onlyWarns = contract.rules.some(({ id, onFail }) => id === idOf(proposal) && onFail === "warn");
  const hardened = onlyWarns ? [{ ...proposal, key: "on_fail", value: "quarantine" }] : [];
  return { suggestion: writeInline(rules[0], ...rules.slice(1), ...hardened), under: "columns" };
}
