import { parentPort, workerData } from "node:worker_threads";
import { type Plan, RowgateError, Workbench } from "@rowgate/core/tasks";
import { FileDisk } from "../files/disk.ts";
import type { Order, Reply } from "./messages.ts";

const workbench = new Workbench(new FileDisk(workerData));
let plan: Plan;

function reply(message: Reply): void {
  parentPort?.postMessage(message);
}

parentPort?.on("message", (order: Order) => {
  plan = order.plan ?? plan;
  try {
    reply({ output: workbench.perform(plan, order.task) });
  } catch (error) {
    if (!(error instanceof RowgateError)) throw error;
    reply({ problems: [...error.problems] });
  }
});
reply("ready");
