// Starts Spark Connect on loopback, with the `spark-class` and `spark-submit` of the path.

import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePorts, serve } from "../servers/start.js";

const HOST = "127.0.0.1";

/** On a few rows, compiling well takes longer than it saves. */
const QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m";

async function start(command, port, signal, { folder = mkdtempSync(join(tmpdir(), "rowgate-spark-")), java }) {
  const env = { ...process.env, SPARK_LOCAL_IP: HOST, SPARK_LOCAL_DIRS: folder, JAVA_TOOL_OPTIONS: java };
  const isUp = async () => {
    const socket = connect(port, HOST);
    return once(socket, "connect").finally(() => socket.destroy());
  };
  return serve(folder, command, { env }, isUp, signal);
}

/** With `workers` it is a standalone cluster, and otherwise one process. `stop` kills it with no warning. */
export async function startSpark({ workers = 0, threads = 2, settings = {}, java = QUICK_START } = {}) {
  const [port, masterPort, masterPage, ...workerPages] = await freePorts(3 + workers);
  const master = workers > 0 ? `spark://${HOST}:${masterPort}` : `local[${threads}]`;
  const daemon = (name, ...args) => [
    "spark-class",
    `org.apache.spark.deploy.${name}`,
    "--host",
    HOST,
    ...args.map(String),
  ];
  const all = {
    "spark.connect.grpc.binding.address": HOST,
    "spark.connect.grpc.binding.port": port,
    "spark.ui.enabled": false,
    "spark.sql.shuffle.partitions": threads,
    // No job starts until each worker can take part.
    "spark.cores.max": workers || threads,
    "spark.scheduler.minRegisteredResourcesRatio": 1,
    // Every executor is on this machine, so no task need wait for a nearer one.
    "spark.locality.wait": 0,
    ...settings,
  };
  const server = [
    ...["spark-submit", "--class", "org.apache.spark.sql.connect.service.SparkConnectServer", "--master", master],
    ...Object.entries(all).flatMap(([name, value]) => ["--conf", `${name}=${value}`]),
    "spark-internal",
  ];

  const stops = [];
  const stop = async () => void (await Promise.all(stops.splice(0).map((each) => each())));
  const add = async (...args) => stops.push(await start(...args));
  if (workers > 0) {
    const command = daemon("master.Master", "--port", masterPort, "--webui-port", masterPage);
    await add(command, masterPort, "SIGKILL", { java: `${java} -Dspark.master.rest.enabled=false` });
  }
  const started = await Promise.allSettled([
    // A worker that is asked to stop ends its executor.
    ...workerPages.map((page) => {
      const command = daemon(
        "worker.Worker",
        "--webui-port",
        page,
        "--cores",
        1,
        "--memory",
        "1g",
        "--work-dir",
        "work",
        master,
      );
      return add(command, page, "SIGTERM", { java });
    }),
    add(server, port, "SIGKILL", { java }),
  ]);
  const failed = started.find(({ status }) => status === "rejected");
  if (failed) await stop().then(() => Promise.reject(failed.reason));
  return { url: `sc://${HOST}:${port}`, port, stop };
}
