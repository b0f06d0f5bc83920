// The payment provider's side of `shop`: one charge for each order, but for the ways in which it is wrong.

import type { Entry } from "../batch.ts";
import { centsOf, money } from "../spelling.ts";
import type { Mismatch } from "../truth.ts";
import type { Disagreement, Original, Supplies } from "./scenario.ts";

type Charge = Record<"order_id" | "order_date" | "amount", string>;
type OrderOf = (identity: number) => Charge;

interface Slip extends Pick<Disagreement, "kind" | "description" | "rowless"> {
  /** `unknown` is an order that the batch does not have. */
  charges(order: Charge, unknown: Charge): Charge[];
  keys(order: Charge, unknown: Charge): Charge[];
}

const itself = (order: Charge) => [order];

const SLIPS: Slip[] = [
  { kind: "not_charged", description: "the provider has no charge for an order", charges: () => [], keys: itself },
  {
    kind: "charged_twice",
    description: "the provider has two charges for an order",
    charges: (order) => [order, order],
    keys: itself,
  },
  {
    kind: "wrong_charge",
    description: "a charge is for another amount than its order, if only by a cent",
    charges(order, unknown) {
      const [cents, luck] = [centsOf(order.amount), centsOf(unknown.amount)];
      const slips = [1, -1, 100, -100, Math.round(cents / 10), -Math.round(cents / 10)];
      return [{ ...order, amount: money(cents + slips[luck % slips.length]) }];
    },
    keys: itself,
  },
  {
    kind: "misfiled_charge",
    description: "a charge has the wrong `order_id`, which changes no count and no total",
    charges: (order, { order_id }) => [{ ...order, order_id }],
    keys: (order, unknown) => [order, unknown],
  },
  {
    kind: "stray_charge",
    description: "the provider has a charge for an order that the batch lacks",
    rowless: true,
    charges: (order, unknown) => [order, unknown],
    keys: (_, unknown) => [unknown],
  },
];

export const DISAGREEMENTS = SLIPS.map(
  ({ kind, description, rowless }): Disagreement => ({
    kind,
    table: "provider",
    column: "order_id",
    description,
    perThousand: 3,
    rowless,
  }),
);

/** What happened to one order. No row has an identity past the batch's size. */
function dealingsOf({ identity, kind }: Original, orderOf: OrderOf, rows: number) {
  const order = kind === "not_priced_yet" ? { ...orderOf(identity), amount: "" } : orderOf(identity);
  const slip = kind === undefined ? undefined : SLIPS.find((each) => each.kind === kind);
  if (!slip) return { order, charges: [order], differing: [] };
  const unknown = orderOf(rows + identity);
  return { order, charges: slip.charges(order, unknown), differing: slip.keys(order, unknown) };
}

export function* providerRecords(
  { serials, rows }: Supplies,
  orderOf: OrderOf,
  originals: Iterable<Original>,
): Iterable<Entry> {
  let serial = serials[0];
  for (const original of originals) {
    for (const { order_id, order_date, amount } of dealingsOf(original, orderOf, rows).charges) {
      yield { cells: [`CH-${serial++}`, order_id, order_date, amount] };
    }
  }
}

export function accountant({ rows }: Supplies, orderOf: OrderOf): (original: Original) => Omit<Mismatch, "row"> {
  return (original) => {
    const { order, charges, differing } = dealingsOf(original, orderOf, rows);
    const charged = charges.reduce((sum, { amount }) => sum + centsOf(amount), 0);
    return { keys: differing.map(({ order_id }) => order_id), by: money(charged - centsOf(order.amount)) };
  };
}
