// Times `rowgate demo`, and briefings on its runs through the command and the route.

import { join } from "node:path";
import { BIN, percentile, timeOf, withServer } from "./api/server.js";
import { measure, median, printTable } from "./measure.js";

await withServer(async ({ folder, home, send, json }) => {
  const timed = (name, args, homes) => {
    const runs = homes.map((ROWGATE_HOME) =>
      measure([process.execPath, BIN, ...args], { env: { ...process.env, ROWGATE_HOME } }),
    );
    const middle = (key) => median(runs.map((run) => run[key]));
    return {
      Command: name,
      Wall: `${middle("seconds").toFixed(2)} s`,
      CPU: `${middle("cpu_seconds").toFixed(2)} s`,
      Memory: `${Math.round(middle("mebibytes"))} MiB`,
    };
  };
  printTable([
    timed("`rowgate demo --no-serve`", ["demo", "--no-serve"], [join(folder, "a"), join(folder, "b"), home]),
    timed("`rowgate brief`", ["brief", "--built-in"], Array(9).fill(home)),
  ]);

  const times = [];
  for (const { id } of (await json("/api/runs?limit=1000")).items)
    times.push(await timeOf(() => send(`/api/runs/${id}/briefing?built_in=true`)));
  printTable([
    { Route: "the built-in briefing", Median: percentile(times, 0.5), "95th percentile": percentile(times, 0.95) },
  ]);
});
