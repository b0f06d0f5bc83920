import { readRun } from "../runs/queries.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { builtInBullets } from "./built-in.ts";
import { providerOf } from "./provider.ts";
import { writtenBy } from "./replies.ts";
import type { Briefing } from "./schema.ts";

export interface BriefingOptions {
  /** Whether the reader may see `pii` values. */
  trusted: boolean;
  /** Asks no model, even if one is configured. */
  builtIn?: boolean;
}

/** Whatever goes wrong with a model, there is a briefing. */
export async function briefRun(workspace: Workspace, id: string, options: BriefingOptions): Promise<Briefing> {
  const run = readRun(workspace, id, options);
  const builtIn = { run: id, ...builtInBullets(run), model: null, note: null };
  const instead = ({ fault }: { fault: string }) => ({
    ...builtIn,
    note: `This is the built-in briefing, because the model ${fault}.`,
  });

  const provider = options.builtIn ? undefined : providerOf(workspace.environment);
  // A run that failed has only its error, which may quote the source.
  if (!provider || !run.report) return builtIn;
  if ("fault" in provider) return instead(provider);

  const written = await writtenBy(provider, run.report, workspace.home);
  if ("fault" in written) return instead(written);
  const { model } = provider;
  const note = `Written by the model ${model}. Its numbers and names are in the report; the rest is its own.`;
  return { run: id, ...written.bullets, model, note };
}
