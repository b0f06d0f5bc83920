// Whether the speed holds when the file is saved another way, or the contract rewrites values.

import { SHAPES } from "./gate/orders.js";
import { COMMAND, peers, ROWS, race } from "./gate/race.js";

const runners = [COMMAND, ...peers()];
for (const shape of Object.keys(SHAPES).filter((name) => name !== "plain" && name !== "Parquet"))
  await race({ shape, rows: ROWS, runners });
