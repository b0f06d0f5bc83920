import { once } from "node:events";
import type { Workspace } from "@rowgate/api";
import { USUAL_PORT, USUAL_UPLOAD_LIMITS } from "@rowgate/api/choices";
import { type Demo, makeDemo, openDemo, readDemo, realHistoryOf } from "@rowgate/api/demo";
import { type RunningServer, startServer } from "@rowgate/api/server";
import { counted } from "@rowgate/core";
import { interruption } from "../../interruption.ts";
import { type Colours, coloursOf } from "../../terminal/colours.ts";
import { type Labelled, labelled, nearby, paragraphs } from "../../terminal/layout.ts";
import { headline, MARKS } from "../../terminal/marks.ts";
import { withProgress } from "../../terminal/progress.ts";
import type { DemoFlags } from "./command.ts";

export async function run({ serve, port, json }: DemoFlags): Promise<void> {
  const workspace = openDemo(process.env);
  const signal = interruption();
  const stopped = once(signal, "abort");
  // A file saved in the demo's own dashboard is real history, which must neither be lost nor stop the next start.
  const saved = serve && !process.env.ROWGATE_HOME ? realHistoryOf(workspace) : undefined;
  const demo = saved
    ? readDemo(workspace)
    : await withProgress("Making the demo", (say) =>
        makeDemo(workspace, { now: Date.now(), signal, onDay: (day, of) => say(`Gating day ${day} of ${of}`) }),
      );
  const server = serve ? await listen(workspace, port) : undefined;
  const made = { ...demo, workspace: workspace.home, url: server?.url };
  process.stdout.write(json ? `${JSON.stringify(made)}\n` : describe(made, saved, coloursOf(process.stdout)));
  if (server) await stopped.then(server.stop);
  workspace.close();
}

function listen(workspace: Workspace, port: number | undefined): Promise<RunningServer> {
  const at = (port: number) => startServer(workspace, { host: "127.0.0.1", port, uploads: USUAL_UPLOAD_LIMITS });
  return port === undefined ? at(USUAL_PORT).catch(() => at(0)) : at(port);
}

function describe(
  made: Demo & { workspace: string; url?: string },
  saved: string | undefined,
  colours: Colours,
): string {
  const { datasets, days, runs, incidents, workspace, url } = made;
  const size = `${days} days of ${counted(datasets.length, "dataset")}`;
  const title = saved
    ? `Kept the demo as you left it, since it has ${saved}`
    : `Gated ${size}: ${counted(runs, "run")} and ${counted(incidents, "incident")}`;
  const next: Labelled = url
    ? ["Dashboard", url]
    : ["Next", "set ROWGATE_HOME to that, and try `rowgate incidents`, `rowgate brief` or `rowgate serve`"];
  return paragraphs([
    [headline(MARKS.pass, title, colours)],
    labelled([["Workspace", nearby(workspace)], next], colours),
    url ? [colours.dim(`Ctrl-C stops it.${saved ? " For a fresh demo, move or delete the workspace." : ""}`)] : [],
  ]);
}
