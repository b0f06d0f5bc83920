import { stat } from "node:fs/promises";
import { readContract } from "@rowgate/connectors";
import { counted } from "@rowgate/core";
import { type Batch, type Finding, type MonitorSettings, replay } from "@rowgate/core/monitors";
import { environmentFor } from "../../history.ts";
import type { Colours } from "../../terminal/colours.ts";
import { listing, minuteOf } from "../../terminal/listing.ts";
import { print } from "../../terminal/output.ts";
import type { BacktestFlags } from "./command.ts";
import { readSeries } from "./series.ts";

const LATEST_RECORDED = 1000;

interface Backtest {
  batches: number;
  /** `index` is the batch's place in the file, or among the recorded ones that were replayed. */
  alarms: (Finding & { index: number; at: string })[];
}

export async function run(series: string, flags: BacktestFlags): Promise<void> {
  const tried = flags.contract ? await readContract(flags.contract) : undefined;
  const { given, settings } = await readPast(series, flags, tried);
  const batches = given
    .map((batch, index) => ({ ...batch, index }))
    .sort((a, b) => a.at - b.at)
    .slice(-(flags.last ?? given.length));
  const alarms = replay(batches, settings).flatMap(({ findings }, i) => {
    const { index, at } = batches[i];
    return findings.map((finding) => ({ index, ...finding, at: new Date(at).toISOString().replace(".000", "") }));
  });
  const backtest: Backtest = { batches: batches.length, alarms };
  print(backtest, flags.json, (colours) => describe(backtest, colours));
}

async function readPast(
  series: string,
  { last = LATEST_RECORDED, server }: BacktestFlags,
  tried?: MonitorSettings,
): Promise<{ given: Batch[]; settings: MonitorSettings }> {
  // A dataset's files are often kept in a folder of its name.
  const isFile = await stat(series).then(
    (entry) => !entry.isDirectory(),
    () => false,
  );
  if (isFile) return { given: await readSeries(series), settings: tried ?? {} };
  const { readRecorded, recordedSettings } = await import("./recorded.ts");
  const environment = environmentFor(server);
  const given = await readRecorded(series, last, environment);
  return { given, settings: tried ?? (await recordedSettings(series, environment)) };
}

function describe({ batches, alarms }: Backtest, colours: Colours): string[] {
  if (alarms.length === 0) return [`No alarms in ${counted(batches, "batch", "batches")}.`];
  const rows = alarms.map(({ at, signal, message }) => ({
    "At (UTC)": minuteOf(at),
    Signal: signal,
    Finding: message,
  }));
  const alarming = new Set(alarms.map(({ index }) => index)).size;
  const tally = `${counted(alarms.length, "alarm")}, on ${alarming} of ${counted(batches, "batch", "batches")}`;
  return [colours.bold(tally), "", ...listing(rows, colours)];
}
