import { parentPort } from "node:worker_threads";
import { mark } from "./mark.ts";
import type { Job } from "./model.ts";

parentPort?.on("message", async (job: Job) => parentPort?.postMessage(await mark(job)));
parentPort?.postMessage("ready");
