import { Command } from "@commander-js/extra-typings";
import { nonEmpty } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
It needs no model. If $ROWGATE_MODEL names one, that writes the bullets from the report's counts and names.

Examples:
  $ rowgate brief
  $ rowgate brief --dataset orders

  With a model that Ollama serves
  $ export ROWGATE_MODEL_PROVIDER=openai-compatible ROWGATE_MODEL_URL=http://localhost:11434/v1
  $ ROWGATE_MODEL=llama3.2 rowgate brief`;

const declared = new Command("brief")
  .summary("say what happened in a run, what changed and what to do")
  .description("Give three bullets on a run: what happened, what changed and what to do.")
  .argument("[run]", "its id (default: the latest)", nonEmpty)
  .option("--dataset <name>", "take this dataset's latest run", nonEmpty)
  .option("--built-in", "ask no model, even if one is configured")
  .addOption(serverOption())
  .option("--json", "print it as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type BriefFlags = ReturnType<typeof declared.opts>;

export const briefCommand = declared.action(async (id, flags) => (await import("./run.ts")).run(id, flags));
