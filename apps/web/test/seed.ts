// A small history, made by the real gate, in which every figure that a test expects can be read off this file.

import { Readable } from "node:stream";
import { check } from "../../../dist/library.js";

const DAY = 86_400_000;
const NOW = Date.now() - 3_600_000;

export const MARKUP = "<img src=x onerror=alert(1)>";
/** A dataset's name cannot hold `<`, but it can hold what an address or a page would otherwise read. */
export const ODD_NAME = "r&amp;d #1 100% 'x'";

const ORDERS = {
  dataset: "orders",
  owner: "shop@example.com",
  columns: { id: { type: "integer" }, qty: { type: "integer", gt: 0 }, status: { values: ["paid"] }, note: {} },
};
const REVENUE = { dataset: "revenue", upstream: ["orders"], downstream: ["board_report"], columns: { id: {} } };

export const csv = (header, rows, line) =>
  `${header}\n${Array.from({ length: rows }, (_, i) => `${line(i)}\n`).join("")}`;

export async function seed(home, out) {
  const gate = (contract, daysAgo, text) =>
    check(Readable.from([text]), {
      contract,
      out,
      name: "batch.csv",
      at: new Date(NOW - daysAgo * DAY),
      history: { home },
    });

  for (let day = 12; day > 0; day--) {
    await gate(
      ORDERS,
      day,
      csv("id,qty,status,note", 1000 + day, (i) => `${i},1,paid,${i % 4 ? "x" : ""}`),
    );
    await gate(REVENUE, day, csv("id", 200 + day, String));
  }
  // Today `orders` is blocked, under a new contract and with a new column, and most of `revenue` is missing.
  const today = (i) => `${i},${i < 600 ? -i : 1},${i === 990 ? "lost" : "paid"},${i % 4 ? "x" : ""},web`;
  await gate({ ...ORDERS, max_quarantined: "10%" }, 0, csv("id,qty,status,note,channel", 1000, today));
  await gate(REVENUE, 0, csv("id", 20, String));

  const odd = {
    dataset: ODD_NAME,
    owner: MARKUP,
    description: MARKUP,
    downstream: [MARKUP, "constructor"],
    max_quarantined: "100%",
  };
  await gate({ ...odd, columns: { [MARKUP]: { values: ["fine"] } } }, 0, `${MARKUP}\nfine\n${MARKUP}\n`);
}
