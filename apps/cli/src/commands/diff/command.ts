import { Command } from "@commander-js/extra-typings";
import { datasetOption, skipOption } from "../../contract-flags.ts";
import { nonEmpty } from "../../flags.ts";
import { serverOption } from "../../history.ts";

const AFTER_FLAGS = `
Exit status:
  0  no change can break a consumer
  1  one can
  2  it could not run: a faulty contract, an unknown revision or a bad flag

Examples:
  Fail a build if the branch breaks a promise that main has made
  $ rowgate diff git:main orders.yaml

  Compare two versions of a dbt model
  $ rowgate diff git:HEAD~1:models/old.yml models/schema.yml --dataset orders`;

const declared = new Command("diff")
  .summary("list a contract's changes, and fail on one that can break a consumer")
  .description("Compare what two versions of a contract mean. Each may be in any format that `check` takes.")
  .argument("<old>", "a contract, git:REVISION for the new one's file as it was then, or git:REVISION:PATH", nonEmpty)
  .argument("<new>", "a contract, or git:REVISION:PATH", nonEmpty)
  .addOption(datasetOption())
  .addOption(skipOption())
  .addOption(serverOption())
  .option("--json", "print the changes and the consumers as JSON")
  .addHelpText("after", AFTER_FLAGS);

export type DiffFlags = ReturnType<typeof declared.opts>;

export const diffCommand = declared.action(async (old, now, flags) => (await import("./run.ts")).run(old, now, flags));
