// Parquet in and out, beside the peers. `--growth` adds ten times the rows, for the command alone.

import { COMMAND, peers, ROWS, race } from "./gate/race.js";

const runners = [COMMAND, ...peers()];
await race({ shape: "Parquet", rows: 1000, runners });
await race({ shape: "Parquet", rows: ROWS, runners });
if (process.argv.includes("--growth")) await race({ shape: "Parquet", rows: ROWS * 10, rounds: 1, runners: [COMMAND] });
