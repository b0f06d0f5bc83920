// Runs take turns to publish to a target. Spark's jobs share a folder in it, which the first to end deletes.

import { createHash } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { code, RowgateError } from "@rowgate/core";
import { SPARK } from "@rowgate/core/sql";
import { beside, type Location, nameInSql, plainPath } from "./address.ts";
import { type Session, SparkFailure } from "./session.ts";

const PATIENCE_MS = 300_000;
const PAUSE_MS = 1000;

/** A catalog lets only one run make a table or a schema of a given name. It is dropped when the session ends. */
export async function lock(session: Session, target: Location, shown: string): Promise<void> {
  const [create, drop] = statementsFor(beside(target, "_rowgate_lock"));
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await setTimeout(PAUSE_MS)) {
    try {
      return await session.claim(create, drop);
    } catch (error) {
      if (!(error instanceof SparkFailure && error.condition.endsWith("ALREADY_EXISTS"))) throw error;
    }
  }
  throw new RowgateError({
    message: `another run is publishing to ${shown}, or died while it was`,
    hint: `If none is running, see that the target is whole, and then run ${code(drop.replaceAll("`", ""))} on Spark.`,
  });
}

function statementsFor(location: Location): [create: string, drop: string] {
  if ("table" in location) {
    const name = nameInSql(location.table);
    return [`create table ${name} (held boolean) using parquet`, `drop table if exists ${name} purge`];
  }
  const digest = createHash("sha256").update(plainPath(location.path)).digest("hex");
  const name = `spark_catalog.rowgate_lock_${digest.slice(0, 16)}`;
  return [`create schema ${name} location ${SPARK.text(location.path)}`, `drop schema if exists ${name}`];
}
