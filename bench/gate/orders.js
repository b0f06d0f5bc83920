// Seeded orders, of which about one in a hundred has a defect.

import { closeSync, openSync, writeFileSync } from "node:fs";

const PRODUCTS = ["Kettle", "Mug", "Coffee Grinder", "Teapot", "Paper Filters", "Milk Jug", "Espresso Beans", "Scales"];
const STATUSES = ["paid", "pending", "shipped", "refunded"];
const DAYS = Array.from({ length: 365 }, (_, day) => new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10));
const ROWS_PER_WRITE = 10_000;

const DEFECTS = [
  { ordered_on: "2026-02-30" },
  { email: "nobody.example.com" },
  { product: "" },
  { status: "lost" },
  { qty: "many" },
  { qty: "0", line_total: "0.00" },
  { line_total: "0.07" },
];

/** Park and Miller's generator: the same numbers on every machine. */
function seeded(state) {
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

/** Distinct for each row, and in no order that an engine could profit from. */
function idOf(row) {
  return `ORD-${String((row * 7_368_787) % 1e9).padStart(9, "0")}`;
}

function goodOrder(row, below) {
  const qty = 1 + below(12);
  const cents = 100 + below(25_000);
  return {
    order_id: idOf(row),
    ordered_on: DAYS[below(DAYS.length)],
    email: `customer${below(500_000)}@example.com`,
    product: PRODUCTS[below(PRODUCTS.length)],
    status: STATUSES[below(STATUSES.length)],
    qty: String(qty),
    unit_price: (cents / 100).toFixed(2),
    line_total: ((qty * cents) / 100).toFixed(2),
  };
}

/** Writes the file, and gives the rows that a gate must set aside, in order. */
export function writeOrders(path, rows, { header, line, restyle, spoil }) {
  const below = seeded(20_260_805);
  const bad = new Set();
  const file = openSync(path, "w");
  let text = header;
  for (let row = 0; row < rows; row++) {
    const order = goodOrder(row, below);
    Object.assign(order, restyle?.(order, below));
    if (spoil) {
      Object.assign(order, spoil(row));
      bad.add(row);
    } else if (row > 0 && below(100) === 0) {
      const defect = DEFECTS[below(DEFECTS.length + 1)];
      const original = defect ? row : below(row);
      // A row whose own id was replaced has none to copy.
      if (defect || !bad.has(original)) {
        Object.assign(order, defect ?? { order_id: idOf(original) });
        bad.add(row).add(original);
      }
    }
    text += line(order);
    if (row % ROWS_PER_WRITE === 0) {
      writeFileSync(file, text);
      text = "";
    }
  }
  writeFileSync(file, text);
  closeSync(file);
  return [...bad].sort((a, b) => a - b);
}
