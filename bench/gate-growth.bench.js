// Ten times the rows, with a unique key. The peers hold the whole batch in memory, so they run only on request.

import { COMMAND, peers, ROUNDS, ROWS, race } from "./gate/race.js";

const runners = [COMMAND, ...(process.argv.includes("--peers") ? peers() : [])];
for (const rows of [ROWS, ROWS * 10]) await race({ shape: "plain", rows, rounds: Math.min(ROUNDS, 3), runners });
