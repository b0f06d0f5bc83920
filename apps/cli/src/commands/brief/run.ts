import { type Briefing, historyOf } from "@rowgate/api";
import { RowgateError } from "@rowgate/core";
import { environmentFor } from "../../history.ts";
import type { Colours } from "../../terminal/colours.ts";
import { print } from "../../terminal/output.ts";
import { printable } from "../../terminal/printable.ts";
import { withProgress } from "../../terminal/progress.ts";
import { latestRun } from "../runs/latest.ts";
import type { BriefFlags } from "./command.ts";

export async function run(id: string | undefined, { dataset, builtIn, server, json }: BriefFlags): Promise<void> {
  if (id !== undefined && dataset !== undefined)
    throw new RowgateError({ message: "give a run or `--dataset`, not both" });
  const history = historyOf(environmentFor(server));
  const wanted = id ?? (await latestRun(history, dataset));
  const briefing = await withProgress("Writing the briefing", () => history.briefing(wanted, builtIn ?? false));
  print(briefing, json, (colours) => describe(briefing, colours));
}

function describe({ run, happened, changed, to_do, note }: Briefing, { bold, dim }: Colours): string[] {
  const bullets = Object.entries({ "What happened": happened, "What changed": changed, "What to do": to_do });
  return [
    ...bullets.map(([heading, text]) => `• ${bold(`${heading}:`)} ${printable(text)}`),
    "",
    dim(printable(`Run ${run}${note ? `. ${note}` : ""}`)),
  ];
}
