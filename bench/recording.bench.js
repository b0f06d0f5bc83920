// What history adds to a check: loading the database, reading the past, judging, and recording the run.

import { COMMAND, LIBRARY, ROUNDS, ROWS, race } from "./gate/race.js";

const UNRECORDED = {
  name: "`check()` with `history: false`",
  command: (job) => [...LIBRARY.command(job), "unrecorded"],
};

const runners = [UNRECORDED, LIBRARY, COMMAND];
await race({ shape: "plain", rows: 1000, rounds: ROUNDS * 3, runners });
await race({ shape: "plain", rows: ROWS, runners });
