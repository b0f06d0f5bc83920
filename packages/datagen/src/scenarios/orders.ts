import { dayNumber } from "@rowgate/core/values";
import { isoDate, money } from "../spelling.ts";
import { impossibleDate, outsider } from "../spoil.ts";
import { mostlyFirst, type Scenario } from "./scenario.ts";

type Order = Record<"order_id" | "customer" | "product" | "amount" | "status" | "order_date", string>;

const STATUSES = ["DELIVERED", "SHIPPED", "PENDING", "CANCELLED"];
const LEAP_DAY = dayNumber(2024, 2, 29);

export const orders: Scenario<Order> = {
  format: "csv",
  contract: `dataset: orders
columns:
  order_id: { type: string, required: true, unique: true }
  customer: { type: string }
  product: { type: string }
  amount: { type: decimal, required: true, min: 0 }
  status: { type: string, required: true, values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date, required: true, format: yyyy-MM-dd }
`,

  records({ random, pools, serial, date }) {
    const customer = pools.of((faker) => faker.person.fullName());
    const product = pools.of((faker) => faker.commerce.productName(), 400);
    return (identity) => ({
      order_id: `ORD-${serial(identity)}`,
      customer: customer(),
      product: product(),
      amount: money(random.skewed(199, 60_000)),
      status: mostlyFirst(STATUSES, random),
      order_date: date(),
    });
  },

  defects: [
    {
      kind: "missing_id",
      column: "order_id",
      description: "`order_id` is empty",
      perThousand: 12,
      change: () => ({ order_id: "" }),
    },
    {
      kind: "duplicate",
      column: "order_id",
      description: "another row has the same `order_id`, which makes both bad",
      perThousand: 20,
      copies: "both",
    },
    {
      kind: "negative_amount",
      column: "amount",
      description: "`amount` is below 0",
      perThousand: 15,
      change: ({ amount }) => ({ amount: `-${amount}` }),
    },
    {
      kind: "bad_status",
      column: "status",
      description: "`status` is not exactly PENDING, SHIPPED, DELIVERED or CANCELLED",
      perThousand: 13,
      change: ({ status }, { random }) => ({
        status: outsider(status, STATUSES, ["RETURNED", "CANCELED", "ON_HOLD", "UNKNOWN"], random),
      }),
    },
    {
      kind: "bad_date",
      column: "order_date",
      description: "`order_date` is not a real date written as YYYY-MM-DD",
      perThousand: 9,
      change({ order_date }, { random }) {
        const [year, month, day] = order_date.split("-");
        const respelled = random.pick([
          `${day}/${month}/${year}`,
          `${month}-${day}-${year}`,
          `${year}/${month}/${day}`,
        ]);
        return { order_date: random.chance(0.5) ? respelled : impossibleDate(Number(year), random) };
      },
    },
  ],
  overlaps: [{ kinds: ["negative_amount", "bad_status"], perThousand: 1 }],

  decoys: [
    {
      kind: "zero_amount",
      column: "amount",
      description: "an `amount` of exactly 0 is allowed",
      perThousand: 6,
      change: () => ({ amount: "0.00" }),
    },
    {
      kind: "leap_day",
      column: "order_date",
      description: "29 February is a real date in a leap year",
      perThousand: 3,
      change: (_, { period: [first, last] }) =>
        first <= LEAP_DAY && LEAP_DAY <= last ? { order_date: isoDate(LEAP_DAY) } : {},
    },
    {
      kind: "no_product",
      column: "product",
      description: "`product` may be empty",
      perThousand: 20,
      change: () => ({ product: "" }),
    },
  ],
};
