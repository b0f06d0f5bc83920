import { parentPort } from "node:worker_threads";
import { type Job, mark } from "./mark.ts";

parentPort?.on("message", async (job: Job) => parentPort?.postMessage(await mark(job)));
parentPort?.postMessage("ready");
