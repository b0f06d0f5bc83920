import type { Entry, Table } from "../batch.ts";
import { money } from "../spelling.ts";
import { accountant, DISAGREEMENTS, providerRecords } from "./provider.ts";
import type { Scenario, Supplies } from "./scenario.ts";

type Order = Record<"order_id" | "customer_id" | "order_date" | "status" | "amount", string>;

const STATUSES = ["paid", "paid", "paid", "paid", "paid", "paid", "paid", "pending", "pending", "refunded"];

/** Customers' ids are scattered over twice their number, so an orphan's id is in the same range as the others. */
function customerIds({ rows, order }: Supplies) {
  const count = Math.max(Math.ceil(rows / 4), 5);
  const ids = order("customers", 2 * count);
  return { count, at: (index: number) => String(1001 + ids.at(index)) };
}

/** An order is a function of its identity, so that a copy and the provider's record agree with it. */
function ordersOf(supplies: Supplies): (identity: number) => Order {
  const { order, serial, date } = supplies;
  const customers = customerIds(supplies);
  const [who, when, what] = ["who", "when", "what"].map((name) => order(name, 2 ** 30));
  return (identity) => {
    const sale = what.at(identity);
    return {
      order_id: `ORD-${serial(identity)}`,
      customer_id: customers.at(who.at(identity) % customers.count),
      order_date: date(when.at(identity)),
      status: STATUSES[sale % STATUSES.length],
      amount: money(499 + Math.floor((((sale >> 4) & 0x1fff) * (sale >> 17)) / 1500)),
    };
  };
}

function* customerRecords(supplies: Supplies): Iterable<Entry> {
  const { count, at } = customerIds(supplies);
  const name = supplies.pools.of((faker) => faker.person.fullName());
  const city = supplies.pools.of((faker) => faker.location.city(), 200);
  // A null among the ids is what makes SQL's `not in` find nothing.
  yield { cells: [null, "Guest checkout", null] };
  for (let i = 0; i < count; i++) yield { cells: [at(i), name(), city()] };
}

function table(names: string[], entries: Iterable<Entry>): Table {
  return { columns: names.map((name) => ({ name, type: "string" })), entries };
}

export const shop: Scenario<Order> = {
  format: "csv",
  contract: `dataset: shop
with:
  customers: ./customers.csv
  provider: ./provider.csv
columns:
  order_id: { type: string, required: true, unique: keep_first }
  customer_id: { type: integer, required: true, references: customers.id }
  order_date: { type: date, required: true }
  status: { type: string, required: true, values: [paid, pending, refunded] }
  amount: { type: decimal, min: 0 }
checks:
  - name: priced_when_paid
    expect: amount is not null
    where: status = 'paid'
  - name: matches_provider
    reconcile: provider
    key: [order_id]
    sum: [amount]
    on_fail: warn
`,

  records: ordersOf,

  companions: (supplies, originals) => [
    ["customers", table(["id", "name", "city"], customerRecords(supplies))],
    [
      "provider",
      table(
        ["charge_id", "order_id", "charged_on", "amount"],
        providerRecords(supplies, ordersOf(supplies), originals),
      ),
    ],
  ],

  mismatches: { kinds: DISAGREEMENTS, account: (supplies) => accountant(supplies, ordersOf(supplies)) },

  defects: [
    {
      kind: "orphan",
      column: "customer_id",
      description: "no customer has this `customer_id`",
      perThousand: 20,
      change(_, supplies) {
        const { count, at } = customerIds(supplies);
        return { customer_id: at(count + supplies.random.below(count)) };
      },
    },
    {
      kind: "copy",
      column: "order_id",
      description: "an earlier row has the same `order_id`; the first is kept, and only the later one is bad",
      perThousand: 40,
      copies: "later",
    },
    {
      kind: "missing_amount",
      column: "amount",
      description: "the order is paid, but `amount` is empty",
      perThousand: 15,
      change: () => ({ status: "paid", amount: "" }),
    },
  ],

  decoys: [
    {
      kind: "not_priced_yet",
      column: "amount",
      description: "a pending order needs no `amount`",
      perThousand: 15,
      change: () => ({ status: "pending", amount: "" }),
    },
  ],
};
