// The command and the library beside their peers, on a small batch and a large one.

import { COMMAND, LIBRARY, peers, ROUNDS, ROWS, race } from "./gate/race.js";

const runners = [COMMAND, LIBRARY, ...peers()];
await race({ shape: "plain", rows: 1000, rounds: ROUNDS * 3, runners });
await race({ shape: "plain", rows: ROWS, runners });
