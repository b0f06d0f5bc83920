// All that a thread runs. It imports no parser of contracts, so that a thread starts quickly.

import { Comparer, type Comparison } from "../keys/compare.ts";
import { tableOfRuns } from "../keys/entries.ts";
import { type Ballot, Teller } from "../keys/vote.ts";
import { type Matched, Matcher, type Matching } from "../reconcile/match.ts";
import { RecordReader } from "../records/reader.ts";
import type { Disk, Extent } from "./disk.ts";
import { Inspector } from "./inspector.ts";
import type { Plan } from "./plan.ts";
import { type Picked, Router, type Routing } from "./route.ts";
import { type StagedPart, Stager, type Staging } from "./stager.ts";
import { type Stretch, type Survey, Surveyor } from "./survey.ts";
import { type Worded, Worder, type Wording } from "./worder.ts";

export { type Problem, RowgateError } from "../problem.ts";
export type { Disk, Plan };

interface Tasks {
  survey: { input: Stretch; output: Survey };
  compare: { input: Extent[]; output: Comparison };
  vote: { input: Ballot; output: Comparison };
  route: { input: Routing; output: Picked };
  word: { input: Wording; output: Worded };
  stage: { input: Staging; output: StagedPart };
  match: { input: Matching; output: Matched };
}

export type TaskName = keyof Tasks;
export type Task<Name extends TaskName = TaskName> = {
  [N in Name]: {
    name: N;
    input: Tasks[N]["input"];
    /** All such tasks together are less work than compiling their code, so one thread had better take them all. */
    isLight?: boolean;
  };
}[Name];
export type Output<Name extends TaskName = TaskName> = Tasks[Name]["output"];

type Performers = { [Name in TaskName]: (input: Tasks[Name]["input"]) => Output<Name> };

function performersOf(plan: Plan, disk: Disk): Performers {
  const { source, layout, contract, sizes, references } = plan;
  const width = Math.max(layout.names.length, contract.columns.length) + contract.derived.length;
  const reader = new RecordReader(disk, source.file, layout, sizes.chunkBytes, width);
  const inspector = new Inspector(reader.chunk, plan, (node) =>
    tableOfRuns(disk, references.find((reference) => reference.node === node)?.runs ?? []),
  );
  const surveyor = new Surveyor(plan, disk, reader, inspector);
  const comparer = new Comparer(disk);
  const teller = new Teller(disk);
  const router = new Router(plan, disk);
  const worder = new Worder(plan, reader, inspector);
  const stager = new Stager(plan, disk, reader, inspector);
  const matcher = new Matcher(disk);
  return {
    survey: (stretch) => surveyor.survey(stretch),
    compare: (extents) => comparer.compare(extents),
    vote: (ballot) => teller.tell(ballot),
    route: (routing) => router.route(routing),
    word: (wording) => worder.word(wording),
    stage: (staging) => stager.stage(staging),
    match: (matching) => matcher.match(matching),
  };
}

/** One thread's tools. It keeps those of the latest plan, with their buffers. */
export class Workbench {
  private latest: { plan: Plan; performers: Performers } | undefined;

  constructor(private readonly disk: Disk) {}

  perform<Name extends TaskName>(plan: Plan, { name, input }: Task<Name>): Output<Name> {
    if (this.latest?.plan !== plan) this.latest = { plan, performers: performersOf(plan, this.disk) };
    return this.latest.performers[name](input);
  }
}
