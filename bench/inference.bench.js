// Times `rowgate infer` and `coverage` beside `check`, on a long table and on ever wider ones.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeOrders } from "./gate/orders.js";
import { SHAPES } from "./gate/shapes.js";
import { compare, ROWS, rowgate, withFolder } from "./side-by-side.js";

const WIDE_ROWS = 2000;
const CELLS = [
  (luck) => luck % 1000,
  (luck) => ((luck % 100_000) / 100).toFixed(2),
  (luck) => ["paid", "open", "void", "sent", "held", "late"][luck % 6],
  (luck) => `SKU-${luck % 80}`,
];

function wideTable(width) {
  let luck = 1;
  const line = (cell) => Array.from({ length: width }, (_, column) => cell(column)).join(",");
  const draw = (column) => {
    luck = (luck * 48_271) % 2_147_483_647;
    return CELLS[column % CELLS.length](luck);
  };
  return [line((column) => `c${column}`), ...Array.from({ length: WIDE_ROWS }, () => line(draw))].join("\n");
}

withFolder((folder) => {
  const [source, output] = [join(folder, "orders.csv"), join(folder, "out")];
  const contract = join(import.meta.dirname, "gate/orders.yaml");
  writeOrders(source, ROWS, SHAPES.plain);
  console.log(`${ROWS.toLocaleString("en")} orders\n`);
  compare({
    setUp: rowgate("--version"),
    output,
    runners: [
      { name: "`check`", command: rowgate("check", source, "-c", contract, "--out", output) },
      { name: "`infer`", command: rowgate("infer", source) },
      { name: "`coverage`", command: rowgate("coverage", source, "-c", contract) },
    ],
  });

  console.log(`\n\`infer\` on ${WIDE_ROWS.toLocaleString("en")} rows\n`);
  const runners = [250, 500, 1000, 2000].map((width) => {
    const file = join(folder, `wide-${width}.csv`);
    writeFileSync(file, wideTable(width));
    return { name: `${width} columns`, command: rowgate("infer", file) };
  });
  compare({ setUp: rowgate("--version"), runners });
});
