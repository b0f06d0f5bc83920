import { type Contract, code, grouped, RowgateError, type UniqueRule } from "@rowgate/core";
import { sum } from "@rowgate/core/values";
import type { Batch, BatchSettings, Entry, Recipe } from "../batch.ts";
import type { BatchFormat } from "../choices.ts";
import { countsOf, Layout } from "../layout.ts";
import { softenedContract } from "../output/contract-text.ts";
import { type Kind, kindOf } from "../truth.ts";
import { duplicateKind, type Injection, prime, type Survey, survey, TRIES } from "./survey.ts";
import { type Made, Workshop } from "./workshop.ts";

/** A key that has few values left takes many. */
const TRIES_FOR_A_CLEAN_ROW = 5000;

/** About one row in twelve is bad, and no kind is in more than twelve of a thousand. */
function sharesOf(injections: readonly Injection[], dirt: number) {
  const perThousand = Math.min(80 / injections.length, 12) * dirt;
  return injections.map((injection) => ({ injection, perThousand, paired: injection.order.keyed !== undefined }));
}

function entryOf({ draft }: Made, defects: readonly Kind[] = []): Entry {
  return { cells: draft.cells(), defects };
}

function cleanEntry(workshop: Workshop, row: number): Entry {
  workshop.obstacles.clear();
  const made = workshop.make({}, TRIES_FOR_A_CLEAN_ROW);
  if (made) {
    workshop.keep(made);
    return entryOf(made);
  }
  const obstacle = workshop.worstObstacle();
  const rule = obstacle ? code("id" in obstacle ? obstacle.id : obstacle.kind) : "the contract";
  const message = `cannot find more than ${grouped(row)} rows that keep ${rule}`;
  throw new RowgateError({ message, hint: "Ask for fewer with `--rows`, or allow more values." });
}

function badEntry(workshop: Workshop, injection: Injection): Entry | undefined {
  const made = workshop.make(injection.order, 4 * TRIES);
  if (!made) return undefined;
  workshop.keep(made);
  return entryOf(made, injection.order.breaks ? made.broken.filter(({ onFail }) => onFail !== "warn") : [injection]);
}

/** Both are made at once, since the first is bad only if the second can be made. */
function twinEntries(workshop: Workshop, rule: UniqueRule): [Entry, Entry] | undefined {
  const first = workshop.make({ keyed: { rule } }, 4 * TRIES);
  const second = first && workshop.make({ keyed: { rule, twin: first } }, TRIES);
  if (!first || !second) return undefined;
  workshop.keep(first);
  workshop.keep(second);
  const shared = [...first.keys.keys()].filter(
    (other) => other.onFail !== "warn" && first.keys.get(other) === second.keys.get(other),
  );
  const againstBoth = shared.filter(({ keepFirst }) => !keepFirst);
  // A first copy that is itself bad is not kept, so the second does not repeat it.
  const againstSecond = againstBoth.length > 0 ? againstBoth : shared;
  return [entryOf(first, againstBoth.map(duplicateKind)), entryOf(second, againstSecond.map(duplicateKind))];
}

function batchOf({ brief, injections }: Survey, settings: BatchSettings): Batch {
  const workshop = new Workshop(brief, settings);
  const layout = new Layout(sharesOf(injections, settings.dirt), settings.rows, settings.random);

  function* entries(): Iterable<Entry> {
    prime(workshop);
    const awaited = new Map<number, Entry | undefined>();
    for (let row = 0; row < settings.rows; row++) {
      const { share, identity, repeats } = layout.seatOf(row);
      const rule = share?.injection.order.keyed?.rule;
      let entry: Entry | undefined;
      if (repeats) {
        entry = awaited.get(identity);
        awaited.delete(identity);
      } else if (rule) {
        const twins = twinEntries(workshop, rule);
        entry = twins?.[0];
        awaited.set(identity, twins?.[1]);
      } else if (share) entry = badEntry(workshop, share.injection);
      // A defect that cannot be made this time is left out of the row and of the ledger alike.
      yield entry ?? cleanEntry(workshop, row);
    }
  }

  const companions = workshop.companions.toTables(settings.random.fork("companions"));
  return { columns: brief.contract.columns, entries: entries(), companions, decoys: [], mismatches: [] };
}

/** The recipe for any contract: one kind of defect for each rule, named by the rule's id. */
export function customRecipe(contract: Contract, format: BatchFormat): Recipe {
  const found = survey(contract, format);
  return {
    dataset: contract.dataset,
    columns: contract.columns,
    format,
    contract: softenedContract(contract.text, contract.rules, found.waived),
    kinds: found.injections.map(kindOf),
    gaps: found.gaps,
    mostBad: (rows, dirt) => sum(countsOf(sharesOf(found.injections, dirt), rows)),
    batch: (settings) => batchOf(found, settings),
  };
}
