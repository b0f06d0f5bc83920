// A run on a cluster, from its options to its report.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { code, fieldsOf, gate, logicalTime, RowgateError, tablesOf } from "@rowgate/core";
import { singleThread } from "@rowgate/core/sql";
import { isPostgres, isS3, isUrl, withoutSecrets } from "../address.ts";
import { openCompanions } from "../companions.ts";
import { writeReport } from "../files/outputs.ts";
import { type Input, nameOf, Sources } from "../files/source.ts";
import { WorkFolder } from "../files/work-folder.ts";
import type { FileRun, GateOptions } from "../gate-file.ts";
import { parseMode } from "../publish/mode.ts";
import { isTableName, locationOf, overlaps, parseEndpoint } from "./address.ts";
import { Publisher, SPARK_MODES } from "./publisher.ts";
import { Session } from "./session.ts";
import { refuseUnordered, SparkSource } from "./source.ts";
import { openTable, relationAt } from "./table.ts";

const FOR_FILES = {
  format: "--format",
  delimiter: "--delimiter",
  encoding: "--encoding",
  outFormat: "--out-format",
} as const;

export async function gateOnSpark(input: Input, engine: string, options: GateOptions): Promise<FileRun> {
  const { contract, dryRun, publish, where, orderBy, history, signal, onGathered } = options;
  const [started, at, endpoint] = [Date.now(), logicalTime(options.at), parseEndpoint(engine)];
  const address = refuseFaultyOptions(input, options);
  const mode = options.mode === undefined ? undefined : parseMode(options.mode, contract);
  if (mode?.name === "upsert") {
    throw new RowgateError({ message: "`upsert` is not among the modes on Spark", hint: SPARK_MODES });
  }
  if (orderBy === undefined) refuseUnordered(contract);
  const name = options.name ?? nameOf(address);
  const location = locationOf(address);

  const work = WorkFolder.open(dryRun ? undefined : (options.out ?? join("rowgate-out", contract.dataset)));
  try {
    const disk = work.disk();
    const host = { ...singleThread(disk), onProgress: options.onProgress };
    const onCluster = clusterCompanions(options);
    const isHere = ([table]: [string, unknown]) => !onCluster.has(table);
    const companions = await openCompanions(
      new Sources(disk, work, signal),
      { ...contract, companions: contract.companions.filter(isHere) },
      Object.fromEntries(Object.entries(options.with ?? {}).filter(isHere)),
    );
    return await Session.with(endpoint, signal, async (session) => {
      const order = { contract, mode, isTimed: options.at !== undefined };
      const relation = await relationAt(session, location);
      const publisher = dryRun || publish === undefined ? undefined : await Publisher.open(session, publish, order);
      if (await publisher?.holdsRowsOf(relation)) throw changesSource(address);
      const relations = new Map<string, string>();
      for (const [table, address] of onCluster) relations.set(table, await relationAt(session, locationOf(address)));
      session.withholds = fieldsOf(contract).some(({ pii }) => pii);
      const source = new SparkSource({
        ...{ session, work, name, isParquet: "path" in location, companions: relations },
        table: await openTable(session, relation, { name, columns: contract.columns, where, orderBy }),
        keep: (query) => publisher?.keep(query) ?? session.hold(query),
        onChecksum: onGathered && ((checksum) => onGathered([Buffer.from(checksum)])),
      });
      const verdict = await gate(host, { contract, source, companions, at, history });
      if (!publisher || !source.inspected) return { report: verdict };

      options.onProgress?.({ stage: "writing", share: 0, rows: verdict.rows.received });
      const publication = await publisher.publish(source.inspected, verdict);
      const report = {
        ...verdict,
        duration_ms: Date.now() - started,
        published: publication !== undefined,
        publication,
      };
      const files = {
        folder: work.path,
        quarantine: `${publisher.shown}_quarantine`,
        report: writeReport(work, report),
      };
      return { report, files };
    });
  } finally {
    work.close();
  }
}

/** Gives the source's address. */
function refuseFaultyOptions(input: Input, options: GateOptions): string {
  const { publish, out, dryRun } = options;
  const isElsewhere = (address: string) => isPostgres(address) || address.includes("#");
  if (
    typeof input !== "string" ||
    isElsewhere(input) ||
    (/\.(csv|tsv|jsonl?|gz|xlsx)$/i.test(input) && !/\.parquet\./.test(input))
  ) {
    const hint = "It is a table of the cluster's catalog, or a path of Parquet that the cluster can read.";
    throw new RowgateError({ message: `Spark cannot read ${nameOf(input)}`, hint });
  }
  for (const [key, flag] of Object.entries(FOR_FILES)) {
    if (Reflect.get(options, key) !== undefined)
      throw new RowgateError({ message: `${code(flag)} has no use with \`--engine\`` });
  }
  if (out !== undefined && isUrl(out)) {
    throw new RowgateError({
      message: "with `--engine`, `--out` is a local folder for the report",
      hint: "Rows go to `--publish`.",
    });
  }
  if (publish === undefined ? !dryRun : isElsewhere(publish)) {
    const hint = "Give `--publish` a table of its catalog or a path, or see the verdict with `--dry-run`.";
    throw new RowgateError({ message: "Spark needs a place on the cluster for the clean rows", hint });
  }
  if (publish === undefined) return input;
  const target = locationOf(publish);
  if (overlaps(locationOf(input), target)) throw changesSource(input);
  const wildcard = "path" in target && /[*?[{\\]/.exec(target.path)?.[0];
  if (wildcard) {
    const message = `Spark would take the ${code(wildcard)} in ${withoutSecrets(target.path)} for part of a pattern`;
    throw new RowgateError({ message, hint: "Publish to a path with none of `*?[{\\`." });
  }
  return input;
}

function changesSource(address: string): RowgateError {
  const message = `the run would change ${withoutSecrets(address)}, which it reads`;
  return new RowgateError({ message, hint: "Publish to another place." });
}

/** The address of each that is a table's name or a URL for Spark. Any other is read here, as it is without `--engine`. */
function clusterCompanions({ contract, with: given = {} }: GateOptions): Map<string, string> {
  const all = new Map([...contract.companions, ...Object.entries(given)]);
  return new Map(
    tablesOf(contract, [...all.keys()]).flatMap((table) => {
      const input = all.get(table);
      if (typeof input !== "string" || isPostgres(input) || isS3(input)) return [];
      return isUrl(input) || (isTableName(input) && !existsSync(input)) ? [[table, input]] : [];
    }),
  );
}
