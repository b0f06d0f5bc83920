// Scores a local validator on batches whose truth only a server knows.

import { code, listed, RowgateError } from "@rowgate/core";
import { generateBatch, isScenario, SCENARIOS } from "@rowgate/datagen";
import { Flags, type Trial, type TrialBatch, trialOf, type Validator } from "@rowgate/grader";
import { type Result, SCENARIO_PREFIX } from "@rowgate/grader/exercises";
import { parseResponse } from "hono/client";
import { serverOf } from "../client/place.ts";
import { clientOf } from "../client/remote.ts";
import type { Rank } from "./schema.ts";

type Batch = Omit<TrialBatch, "seed">;
export type RemoteTrial = Trial<Batch> & { leaderboard: Rank[] };

export interface RemoteTrialOptions {
  server: string;
  token?: string;
  name?: string;
  /** As many as the leaderboard takes its mean of, by default. */
  batches?: number;
  signal?: AbortSignal;
  onBatch?(batch: Batch, index: number): void;
}

export async function gradeOnServer(
  scenario: string,
  validator: Validator,
  options: RemoteTrialOptions,
): Promise<RemoteTrial> {
  const { name, batches: count = 5, signal, onBatch } = options;
  const server = serverOf({ ROWGATE_SERVER: options.server, ROWGATE_TOKEN: options.token });
  if (!server || !isScenario(scenario)) {
    const hint = `Use ${listed(Object.keys(SCENARIOS).map(code), "or")}. A contract of your own is graded without \`--server\`.`;
    throw new RowgateError({ message: `a server has no scenario ${code(scenario)}`, hint });
  }
  const { api } = clientOf(server);
  const [exercise, attempt] = [api.exercises[":slug"], api.attempts[":id"]];
  const board = { param: { slug: SCENARIO_PREFIX + scenario } };

  // A command that cannot run fails here, before it has cost an attempt. The server hands out no contract.
  const rehearsal = await generateBatch(scenario);
  await validator(rehearsal, signal);

  const results: Result[] = [];
  const batches: Batch[] = [];
  for (let index = 0; index < count; index++) {
    signal?.throwIfAborted();
    const { id, format, rows, tables } = await parseResponse(exercise.attempts.$post({ ...board, json: { name } }));
    const param = { id: encodeURIComponent(id) };
    const read = async (table?: string) => (await attempt.batch.$get({ param, query: { table } })).text();
    const companions = Object.fromEntries(await Promise.all(tables.map(async (table) => [table, await read(table)])));
    const challenge = {
      name: rehearsal.name,
      format,
      rows,
      batch: await read(),
      contract: rehearsal.contract,
      companions,
    };
    const started = performance.now();
    const answer = await validator(challenge, signal);
    const seconds = (performance.now() - started) / 1000;
    const flagged = (answer instanceof Flags ? answer : Flags.of(answer, rows)).list();
    const result = await parseResponse(attempt.submissions.$post({ param, json: { rows: flagged } }));
    results.push(result);
    batches.push({ precision: result.precision, recall: result.recall, f1: result.f1, seconds });
    onBatch?.(batches[index], index);
  }
  const { items: leaderboard } = await parseResponse(exercise.leaderboard.$get(board));
  return { ...trialOf(results, batches, results[0].min_f1), leaderboard };
}
