import { formatNameOf, parseContract, RowgateError } from "@rowgate/core";
import { readCsv } from "../../csv.ts";
import { gateText } from "../../gate.ts";
import { flagByQuery } from "../../query.ts";
import { QUERY_LIMITS } from "../../sandbox/limits.ts";
import type { Output } from "../../sandbox/output.ts";
import { Sandbox } from "../../sandbox/sandbox.ts";
import { type FlaggingTask, SOURCE_FILES, type Submission } from "../model.ts";
import type { Result } from "../result.ts";
import { dealPaper } from "./deal.ts";
import { type Paper, recordsOf } from "./paper.ts";
import { type Answer, scoreAnswers } from "./score.ts";

type Flagger = (paper: Omit<Paper, "truth">) => Promise<Answer["reasons"]>;

function contractFlagger(source: string, { written_in }: FlaggingTask): Flagger {
  const contract = parseContract(source, SOURCE_FILES.contract);
  if (written_in === "dbt" && formatNameOf(source) !== "dbt") {
    const hint = "List the tests under `models:`, as the starter does.";
    throw new RowgateError({ message: "this exercise takes a dbt `schema.yml`, and no other form of contract", hint });
  }
  return async (paper) => (await gateText(contract, paper, QUERY_LIMITS)).reasons;
}

/** Malformed records are set aside first, so the code sees none, and they count as caught. */
function codeFlagger(sandbox: Sandbox): Flagger {
  return async (paper) => {
    const all = recordsOf(paper);
    const sound = all.flatMap((record, row) => (typeof record === "string" ? [] : { record, row }));
    const tables = Object.entries(paper.companions).map(([name, text]) => [name, readCsv(text)]);
    const records = sound.map(({ record }) => record);
    const flagged = sandbox.validate(records, Object.fromEntries(tables));
    const reasons = new Map([...flagged].map(([index, reasons]) => [sound[index].row, reasons]));
    for (const [row, record] of all.entries()) if (typeof record === "string") reasons.set(row, ["record.malformed"]);
    return reasons;
  };
}

async function flaggerOf(task: FlaggingTask, { kind, source }: Submission, output: Output): Promise<Flagger> {
  if (kind === "sql") return (paper) => flagByQuery(source, paper, QUERY_LIMITS);
  return kind === "code" ? codeFlagger(await Sandbox.of(source, output)) : contractFlagger(source, task);
}

export async function markRows(
  task: FlaggingTask,
  submission: Submission,
  seeds: readonly string[],
  output: Output,
): Promise<Result> {
  const flag = await flaggerOf(task, submission, output);
  const answers: Answer[] = [];
  for (const seed of seeds) {
    const paper = await dealPaper(task, seed);
    answers.push({ paper, reasons: await flag(paper) });
  }
  return scoreAnswers(task, answers);
}
