// Times `rowgate generate` beside `rowgate check` on what it wrote, and shows that its memory does not grow.

import { join } from "node:path";
import { compare, ROWS, rowgate, withFolder } from "./side-by-side.js";

const CONTRACT = join(import.meta.dirname, "../examples/orders/contract.yaml");

withFolder((folder) => {
  const [data, out] = [join(folder, "data"), join(folder, "out")];
  const generate = (name, subject, rows) => ({
    name: `${name}, ${rows.toLocaleString("en")} rows`,
    command: rowgate("generate", subject, "--rows", rows, "--seed", 1, "--out", out),
  });
  const check = rowgate("check", join(data, "batch.csv"), "-c", join(data, "contract.yaml"), "--out", out);

  compare({
    setUp: rowgate("generate", "orders", "--rows", ROWS, "--seed", 1, "--out", data),
    output: out,
    runners: [
      { name: `\`check\` of \`orders\`, ${ROWS.toLocaleString("en")} rows`, command: check },
      ...[ROWS, 10 * ROWS, 1000].map((rows) => generate("`generate orders`", "orders", rows)),
      ...["payments", "tickets", "shop"].map((name) => generate(`\`generate ${name}\``, name, ROWS)),
      generate("`generate` from the example's contract", CONTRACT, ROWS / 10),
    ],
  });
});
