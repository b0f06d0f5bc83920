import type { RemoteTrial } from "@rowgate/api/exercises";
import { RowgateError } from "@rowgate/core";
import {
  commandValidator,
  type Grade,
  gradeFile,
  gradeValidator,
  sqlValidator,
  type Trial,
  type TrialBatch,
  type Validator,
} from "@rowgate/grader";
import { EXIT } from "../../exit-status.ts";
import { interruption } from "../../interruption.ts";
import { coloursOf } from "../../terminal/colours.ts";
import { printableJson } from "../../terminal/printable.ts";
import type { GradeFlags } from "./command.ts";
import { describeBatch, summarize } from "./summary.ts";

export async function run(flagged: string | undefined, flags: GradeFlags): Promise<void> {
  const result = await (flagged === undefined ? ofValidator(flags) : ofFile(flagged, flags));
  if (!result.passed) process.exitCode = EXIT.failed;
  process.stdout.write(flags.json ? printableJson(result) : summarize(result, coloursOf(process.stdout)));
}

function ofFile(flagged: string, { truth, report, minF1, run, sql }: GradeFlags): Promise<Grade> {
  if (sql !== undefined) throw new RowgateError({ message: "`--sql` takes no file of flagged rows" });
  if (run !== undefined) {
    const hint = "Put the whole command in quotes, as in --run 'python validate.py {batch} {flagged}'.";
    throw new RowgateError({ message: "`--run` takes no file of flagged rows", hint });
  }
  if (truth === undefined) {
    throw new RowgateError({ message: "`--truth` is missing", hint: "Give the truth.json that is beside the batch." });
  }
  return gradeFile(flagged, { truth, report, minF1 });
}

async function validatorOf({ run, sql, timeout }: GradeFlags): Promise<Validator> {
  if (run !== undefined) return commandValidator(run, { timeout });
  if (sql !== undefined) return sqlValidator(sql, { timeout });
  const hint = "Give a file of flagged rows with `--truth`, or `--scenario` with `--run` or `--sql`.";
  throw new RowgateError({ message: "there is nothing to grade", hint });
}

async function ofValidator({ scenario, server, ...options }: GradeFlags): Promise<Trial | RemoteTrial> {
  const validator = await validatorOf(options);
  if (scenario === undefined) {
    throw new RowgateError({
      message: "`--scenario` is missing",
      hint: "Name one, such as orders, or a contract file.",
    });
  }
  const trial = {
    ...options,
    signal: interruption(),
    // The command shares the terminal, so progress is whole lines and not a spinner.
    onBatch(batch: Omit<TrialBatch, "seed">, index: number) {
      if (process.stderr.isTTY) process.stderr.write(describeBatch(batch, index, coloursOf(process.stderr)));
    },
  };
  if (server !== undefined) {
    const { gradeOnServer } = await import("@rowgate/api/exercises");
    return gradeOnServer(scenario, validator, { ...trial, server, token: process.env.ROWGATE_TOKEN });
  }
  // Grading a file needs none of the gate.
  const { subjectOf } = await import("../generate/subject.ts");
  return gradeValidator(await subjectOf(scenario), validator, trial);
}
