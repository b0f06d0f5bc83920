import { parseContract } from "@rowgate/core";
import { sum } from "@rowgate/core/values";
import type { Batch, BatchSettings, Cell, Entry, Recipe } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { countsOf, Layout, type Share } from "../layout.ts";
import { Pools } from "../random/pools.ts";
import type { Random } from "../random/random.ts";
import { Shuffle } from "../random/shuffle.ts";
import { isoDate } from "../spelling.ts";
import { type Kind, kindOf, type Mismatch, type MismatchKind } from "../truth.ts";

/** What a scenario makes its records from. */
export interface Supplies extends BatchSettings {
  pools: Pools;
  /** A number for an id: another for each identity, and in no order. */
  serial(identity: number): number;
  /** A random order of the numbers below `size`, which is the same each time that its name is asked for. */
  order(name: string, size: number): Shuffle;
  /** A day of the batch's period: any, or always the same for an index. */
  date(index?: number): string;
}

interface Change<R> extends Kind {
  /** Rows in a thousand. */
  perThousand: number;
  /** Returns the cells that are to differ. */
  change(record: R, supplies: Supplies): { [Name in keyof R]?: Cell };
}

/**
 * A defect is a change to a clean record, or one of two things that no cell can say: two rows get one identity,
 * and `both` or the `later` is bad; or the record's text breaks off.
 */
export type DefectKind<R> =
  Change<R> | (Kind & { perThousand: number } & ({ copies: "both" | "later" } | { cutShort: true }));

/** A way in which a companion is wrong about a clean record. */
export interface Disagreement extends MismatchKind {
  perThousand: number;
  /** It adds a record to the companion, and is about no row of the batch. */
  rowless?: true;
}

export interface Scenario<R> {
  format: BatchFormat;
  contract: string;
  /** Gives a maker of clean records. Copies share an identity, and so whatever is made from it. */
  records(supplies: Supplies): (identity: number) => R;
  defects: DefectKind<R>[];
  /** Of the rows that have both kinds, which count towards the rate of each. */
  overlaps?: { kinds: [string, string]; perThousand: number }[];
  decoys: Change<R>[];
  /** `companions` carries them out, and `account` says what each did. */
  mismatches?: {
    kinds: Disagreement[];
    account(supplies: Supplies): (original: Original) => Omit<Mismatch, "row">;
  };
  /** `originals` has each record of the batch once, in another order. */
  companions?(supplies: Supplies, originals: Iterable<Original>): Batch["companions"];
}

export interface Original {
  identity: number;
  /** The kind of defect, decoy or mismatch that it was given. */
  kind?: string;
}

interface Treatment<R> extends Share {
  defects: DefectKind<R>[];
  decoy?: Change<R>;
  mismatch?: Disagreement;
}

function defectTreatments<R>({ defects, overlaps = [] }: Scenario<R>, dirt: number): Treatment<R>[] {
  const alone = defects.map((defect) => {
    const shared = overlaps.filter(({ kinds }) => kinds.includes(defect.kind));
    const perThousand = shared.reduce((left, overlap) => left - overlap.perThousand, defect.perThousand);
    return { defects: [defect], perThousand: perThousand * dirt, paired: "copies" in defect };
  });
  const together = overlaps.map(({ kinds, perThousand }) => ({
    defects: defects.filter(({ kind }) => kinds.includes(kind)),
    perThousand: perThousand * dirt,
  }));
  return [...alone, ...together];
}

function suppliesFor(settings: BatchSettings): Supplies {
  const { random, period, serials } = settings;
  const orders = new Map<string, Shuffle>();
  const order = (name: string, size: number) => {
    const found = orders.get(name) ?? new Shuffle(size, random.fork(name));
    orders.set(name, found);
    return found;
  };
  const serialOrder = order("serials", serials[1]);
  const dates = Array.from({ length: period[1] - period[0] + 1 }, (_, i) => isoDate(period[0] + i));
  return {
    ...settings,
    pools: new Pools(random),
    order,
    serial: (identity) => serials[0] + serialOrder.at(identity),
    date: (index = random.below(dates.length)) => dates[index % dates.length],
  };
}

function treat<R extends object>(record: R, treatment: Treatment<R>, repeats: boolean, supplies: Supplies) {
  const defects = treatment.defects.filter((defect) => !("copies" in defect) || defect.copies === "both" || repeats);
  let cutAt: number | undefined;
  for (const kind of treatment.decoy ? [treatment.decoy] : defects) {
    if ("change" in kind) Object.assign(record, kind.change(record, supplies));
    else if ("cutShort" in kind) cutAt = supplies.random.fraction();
  }
  return { defects, cutAt };
}

function decoyOf<R>(treatment: Treatment<R>, layout: Layout<Treatment<R>>): Batch["decoys"] {
  if (treatment.decoy) return [{ ...kindOf(treatment.decoy), rows: layout.rowsOf(treatment) }];
  if (treatment.mismatch) return [];
  const [{ copies, column }] = treatment.defects;
  if (copies !== "later") return [];
  return [{ kind: "first_copy", column, description: "the first copy is kept", rows: layout.rowsOf(treatment) }];
}

/** What the truth says of the mismatches. Their rows are decoys, since only the companion is wrong. */
function ledgerOf<R>(
  { mismatches }: Scenario<R>,
  treatments: readonly Treatment<R>[],
  layout: Layout<Treatment<R>>,
  supplies: Supplies,
): Pick<Batch, "mismatches" | "decoys"> {
  if (!mismatches) return { mismatches: [], decoys: [] };
  const account = mismatches.account(supplies);

  function* casesOf(treatment: Treatment<R>, { kind, rowless }: Disagreement): Iterable<Mismatch> {
    for (const row of layout.rowsOf(treatment)) {
      yield { row: rowless ? undefined : row, ...account({ identity: layout.seatOf(row).identity, kind }) };
    }
  }
  function* disputed(): Iterable<number> {
    for (const each of treatments) if (each.mismatch && !each.mismatch.rowless) yield* layout.rowsOf(each);
  }

  const description = "another table is wrong about it, which is a defect of the batch and not of the row";
  return {
    mismatches: treatments.flatMap((treatment) => {
      if (!treatment.mismatch) return [];
      const { perThousand, rowless, ...kind } = treatment.mismatch;
      return { ...kind, count: layout.countOf(treatment), cases: casesOf(treatment, treatment.mismatch) };
    }),
    decoys: [{ kind: "disputed", description, rows: disputed() }],
  };
}

/** Turns a scenario's definition into the recipe for its batches. */
export function recipeOf<R extends Record<string, string>>(scenario: Scenario<R>): Recipe {
  const { dataset, columns } = parseContract(scenario.contract, "contract.yaml");
  const names = columns.map(({ name }) => name);

  function batch(settings: BatchSettings): Batch {
    const supplies = suppliesFor(settings);
    const decoys = scenario.decoys.map((decoy) => ({ decoy, defects: [], perThousand: decoy.perThousand }));
    const mismatches = (scenario.mismatches?.kinds ?? []).map((mismatch) => ({
      mismatch,
      defects: [],
      perThousand: mismatch.perThousand * settings.dirt,
    }));
    const treatments: Treatment<R>[] = [...defectTreatments(scenario, settings.dirt), ...decoys, ...mismatches];
    const layout = new Layout(treatments, settings.rows, settings.random);

    function* entries(): Iterable<Entry> {
      const make = scenario.records(supplies);
      for (let row = 0; row < settings.rows; row++) {
        const { share, identity, repeats } = layout.seatOf(row);
        const record = make(identity);
        const treated = share && treat(record, share, repeats, supplies);
        yield { cells: names.map((name) => record[name]), defects: treated?.defects, cutAt: treated?.cutAt };
      }
    }

    function* originals(): Iterable<Original> {
      const order = supplies.order("originals", settings.rows);
      for (let i = 0; i < settings.rows; i++) {
        const { share, identity, repeats } = layout.seatOf(order.at(i));
        if (!repeats) yield { identity, kind: (share?.decoy ?? share?.mismatch ?? share?.defects[0])?.kind };
      }
    }

    const ledger = ledgerOf(scenario, treatments, layout, supplies);
    return {
      columns,
      entries: entries(),
      companions: scenario.companions?.(supplies, originals()) ?? [],
      decoys: [...treatments.flatMap((treatment) => decoyOf(treatment, layout)), ...ledger.decoys],
      mismatches: ledger.mismatches,
    };
  }

  return {
    dataset,
    columns,
    format: scenario.format,
    contract: scenario.contract,
    kinds: scenario.defects.map(kindOf),
    gaps: [],
    mostBad: (rows, dirt) => sum(countsOf(defectTreatments(scenario, dirt), rows)),
    batch,
  };
}

/** One of the values, with the earlier ones more often. */
export function mostlyFirst<T>(values: readonly T[], random: Random): T {
  return values[random.skewed(0, values.length - 1)];
}
