import type { Random } from "./random/random.ts";
import { Shuffle } from "./random/shuffle.ts";

/** Rows that get the same treatment. */
export interface Share {
  perThousand: number;
  /** Its rows come two by two, as duplicates do. */
  paired?: boolean;
}

/** How many rows each share gets. A small batch still gets one of each, while at least half of it stays ordinary. */
export function countsOf(shares: readonly Share[], rows: number): number[] {
  let room = Math.floor(rows / 2);
  return shares.map(({ perThousand, paired }) => {
    const size = paired ? 2 : 1;
    const wanted = Math.max(Math.round((perThousand * rows) / 1000 / size), perThousand > 0 ? 1 : 0);
    const count = Math.min(wanted, Math.floor(room / size)) * size;
    room -= count;
    return count;
  });
}

export interface Seat<S> {
  /** Absent for an ordinary row. */
  share?: S;
  /** A number below the batch's size that only this row has, or this row and its twin. */
  identity: number;
  /** Whether its twin came before it. */
  repeats: boolean;
}

/**
 * Says which row gets what. The shares fill the first seats, and the seats are shuffled over the whole batch,
 * so the counts are exact, a position tells nothing, and nothing is remembered from row to row.
 */
export class Layout<S extends Share> {
  private readonly order: Shuffle;
  private readonly blocks: { share: S; start: number; end: number }[] = [];
  private readonly taken: number = 0;

  constructor(shares: readonly S[], rows: number, random: Random) {
    this.order = new Shuffle(rows, random.fork("layout"));
    for (const [i, count] of countsOf(shares, rows).entries()) {
      this.blocks.push({ share: shares[i], start: this.taken, end: this.taken + count });
      this.taken += count;
    }
  }

  seatOf(row: number): Seat<S> {
    const seat = this.order.at(row);
    const block = seat < this.taken ? this.blocks.find(({ end }) => seat < end) : undefined;
    if (!block?.share.paired) return { share: block?.share, identity: seat, repeats: false };
    const twin = block.start + ((seat - block.start) ^ 1);
    return { share: block.share, identity: Math.min(seat, twin), repeats: this.order.indexOf(twin) < row };
  }

  countOf(share: S): number {
    const { start = 0, end = 0 } = this.blocks.find((block) => block.share === share) ?? {};
    return end - start;
  }

  /** In no particular order, and of twins only the first. */
  *rowsOf(share: S): Iterable<number> {
    for (const { start, end } of this.blocks.filter((block) => block.share === share)) {
      for (let seat = start; seat < end; seat += share.paired ? 2 : 1) {
        yield Math.min(this.order.indexOf(seat), this.order.indexOf(share.paired ? seat + 1 : seat));
      }
    }
  }
}
