// Whether the speed holds when the file is saved another way, or the contract or the defects differ.
// `--shape PART` chooses among the shapes by their names.

import { parseArgs } from "node:util";
import { COMMAND, peers, ROWS, race } from "./gate/race.js";
import { SHAPES } from "./gate/shapes.js";

const { values } = parseArgs({ strict: false, options: { shape: { type: "string", default: "" } } });
const runners = [COMMAND, ...peers()];
for (const shape of Object.keys(SHAPES).filter((name) => name !== "plain" && name !== "Parquet")) {
  if (shape.includes(values.shape)) await race({ shape, rows: ROWS, runners });
}
