import { centsOf, money } from "../spelling.ts";
import { outsider } from "../spoil.ts";
import { mostlyFirst, type Scenario } from "./scenario.ts";

type Payment = Record<"payment_id" | "paid_on" | "payer" | "method" | "qty" | "unit_price" | "line_total", string>;

const METHODS = ["card", "paypal", "ach", "wire"];

export const payments: Scenario<Payment> = {
  format: "csv",
  contract: `dataset: payments
columns:
  payment_id: { type: string, required: true, unique: true }
  paid_on: { type: date }
  payer: { type: string }
  method: { type: string, required: true, values: [card, ach, wire, paypal] }
  qty: { type: integer, required: true, gt: 0 }
  unit_price: { type: decimal, required: true }
  line_total: { type: decimal, required: true }
checks:
  - name: total_matches
    expect: abs(line_total - qty * unit_price) <= 0.01
`,

  records({ random, pools, serial, date }) {
    const payer = pools.of((faker) => faker.company.name());
    return (identity) => {
      const [qty, price] = [random.skewed(1, 12), random.skewed(250, 40_000)];
      return {
        payment_id: `PAY-${serial(identity)}`,
        paid_on: date(),
        payer: payer(),
        method: mostlyFirst(METHODS, random),
        qty: String(qty),
        unit_price: money(price),
        line_total: money(qty * price),
      };
    };
  },

  defects: [
    {
      kind: "missing_id",
      column: "payment_id",
      description: "`payment_id` is empty",
      perThousand: 16,
      change: () => ({ payment_id: "" }),
    },
    {
      kind: "duplicate",
      column: "payment_id",
      description: "another row has the same `payment_id`, which makes both bad",
      perThousand: 20,
      copies: "both",
    },
    {
      kind: "bad_qty",
      column: "qty",
      description: "`qty` is 0 or negative",
      perThousand: 24,
      // The total follows, or the cross-field rule would catch these too.
      change({ qty, unit_price }, { random }) {
        const bad = random.chance(0.5) ? 0 : -Number(qty);
        return { qty: String(bad), line_total: money(bad * centsOf(unit_price)) };
      },
    },
    {
      kind: "bad_method",
      column: "method",
      description: "`method` is not exactly card, ach, wire or paypal",
      perThousand: 20,
      change: ({ method }, { random }) => ({
        method: outsider(method, METHODS, ["cash", "cheque", "crypto", "credit card"], random),
      }),
    },
    {
      kind: "wrong_total",
      column: "line_total",
      description: "`line_total` is more than a cent from `qty * unit_price`, though each looks right alone",
      perThousand: 20,
      change({ line_total, unit_price }, { random }) {
        const total = centsOf(line_total);
        const slip = random.pick([2, random.between(3, 99), 100, Math.round(total / 10), centsOf(unit_price)]);
        return { line_total: money(slip < total && random.chance(0.5) ? total - slip : total + slip) };
      },
    },
  ],

  decoys: [
    {
      kind: "one_cent_off",
      column: "line_total",
      description: "a total that is exactly one cent off is allowed, and floating point can make that cent look larger",
      perThousand: 10,
      change: ({ line_total }, { random }) => ({ line_total: money(centsOf(line_total) + random.pick([-1, 1])) }),
    },
    {
      kind: "no_payer",
      column: "payer",
      description: "`payer` may be empty",
      perThousand: 20,
      change: () => ({ payer: "" }),
    },
  ],
};
