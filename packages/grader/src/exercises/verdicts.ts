// Runs a contract on days that each call for one verdict.

import { type Contract, code, grouped, type Report, RowgateError } from "@rowgate/core";
import { generateBatch, Random, type Truth } from "@rowgate/datagen";
import { readCsv, writeCsv } from "../csv.ts";
import { gateText } from "../gate.ts";
import { QUERY_LIMITS } from "../sandbox/limits.ts";
import type { TaskOf } from "./model.ts";
import { type JudgedDay, type Result, resultOfDays } from "./result.ts";
import type { Paper } from "./rows/paper.ts";

type Task = TaskOf<"verdicts">;
type Day = Task["days"][number];

/** Every day draws from one batch, which is large and dirty enough for the most that a day may ask. */
const STOCK = { rows: 3200, dirt: 3, format: "csv" } as const;
const HOUR = 3_600_000;

/** Some of a day's records, and the keys that only the other side of its reconciliation has. */
interface Part {
  records: Record<string, string>[];
  keys: string[];
}

function enough<Item>(found: Item[], kind: string, count: number): Item[] {
  if (found.length >= count) return found;
  const message = `a day asks for ${count} rows with ${code(kind)}, and the scenario gives ${found.length}`;
  throw new RowgateError({ message });
}

/** A table that the batch is reconciled with holds only the day's own keys. Any other stays whole. */
function companionsOf(companions: Paper["companions"], { mismatches }: Truth): (day: Part) => Paper["companions"] {
  if (!mismatches) return () => companions;
  const [{ table, column }] = mismatches;
  const all = readCsv(companions[table]);
  return ({ records, keys }) => {
    const wanted = new Set([...keys, ...records.map((record) => record[column])]);
    return { ...companions, [table]: writeCsv(all.filter((record) => wanted.has(record[column]))) };
  };
}

async function stockOf({ scenario }: Task, seed: string) {
  const { batch, companions, truth } = await generateBatch(scenario, { ...STOCK, seed });
  const records = readCsv(batch);
  const decoys = truth.decoys?.flatMap(({ rows, kind, column }) => rows.map((row) => ({ row, kind, column }))) ?? [];
  const marked = [...truth.defects, ...decoys];
  const marks = new Uint8Array(truth.rows);
  for (const { row } of marked) marks[row]++;

  function having(kind: string, count: number): Part {
    const cases = truth.mismatches?.find((each) => each.kind === kind)?.cases;
    if (!cases) return { records: rowsHaving(kind, count), keys: [] };
    const some = enough(cases, kind, count).slice(0, count);
    return {
      records: some.flatMap(({ row }) => (row === undefined ? [] : [records[row]])),
      keys: some.flatMap(({ keys }) => keys),
    };
  }

  function rowsHaving(kind: string, count: number) {
    const alone = marked.filter((mark) => mark.kind === kind && marks[mark.row] === 1);
    const found = enough(alone, kind, count);
    const { copies, column = "" } = truth.kinds?.find((each) => each.kind === kind) ?? {};
    const rows = found.map(({ row }) => records[row]);
    // A copy is a copy only beside its twin.
    if (copies) rows.sort((a, b) => Number(a[column] > b[column]) - Number(a[column] < b[column]));
    const twins =
      copies === "later"
        ? records.filter((record) =>
            rows.slice(0, count).some((row) => row !== record && row[column] === record[column]),
          )
        : [];
    return [...rows.slice(0, copies === "both" ? count + (count % 2) : count), ...twins];
  }
  return { tablesFor: companionsOf(companions, truth), having, ordinary: records.filter((_, row) => marks[row] === 0) };
}

/** Each of the task's days, with a batch that fits its story. */
export async function dealDays(task: Task, seed: string) {
  const { tablesFor, having, ordinary } = await stockOf(task, seed);
  const random = Random.from(seed).fork("days");
  return task.days.map((day) => {
    const parts = Object.entries(day.with).map(([kind, count]) => having(kind, random.between(...count)));
    const special = parts.flatMap(({ records }) => records);
    const rest = random.shuffled(ordinary).slice(0, Math.max(0, random.between(...day.rows) - special.length));
    const records = random.shuffled([...special, ...rest]);
    const [batch, companions] = [writeCsv(records), tablesFor({ records, keys: parts.flatMap(({ keys }) => keys) })];
    return { day, name: "batch.csv", batch, companions, at: timeOf(records, task, random.between(...day.hours_old)) };
  });
}

function timeOf(records: Record<string, string>[], { dated_by }: Task, hours: number): Date | undefined {
  if (dated_by === undefined) return undefined;
  const times = records.map((record) => Date.parse(record[dated_by])).filter(Number.isFinite);
  if (times.length > 0) return new Date(Math.max(...times) + hours * HOUR);
  throw new RowgateError({ message: `\`dated_by\` names ${code(dated_by)}, which is no column of dates` });
}

function judge({ story, expect, lesson }: Day, { status, checks, rows }: Report): JudgedDay {
  const failed = checks.filter(({ outcome }) => outcome === "failed").map(({ id }) => code(id));
  return {
    story: `${story} (${grouped(rows.received)} rows)`,
    expected: expect,
    got: failed.length > 0 ? `${status}, as it failed ${failed.slice(0, 5).join(", ")}` : status,
    right: status === expect,
    bad: expect !== "passed",
    ideas: [lesson],
  };
}

export async function markVerdicts(task: Task, contract: Contract, seeds: readonly string[]): Promise<Result> {
  const rounds: JudgedDay[][] = [];
  for (const seed of seeds) {
    const round: JudgedDay[] = [];
    for (const { day, at, ...paper } of await dealDays(task, seed)) {
      round.push(judge(day, (await gateText(contract, paper, { ...QUERY_LIMITS, at })).report));
    }
    rounds.push(round);
  }
  return resultOfDays(rounds);
}
