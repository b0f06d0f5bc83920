import type { Output, Plan, Problem, Task } from "@rowgate/core/tasks";

/** The plan comes only when it is not that of the order before. */
export interface Order {
  plan?: Plan;
  task: Task;
}

/** Replies come in the order of the orders. An error's class would not survive the journey, so its problems travel. */
export type Reply = { output: Output } | { problems: Problem[] } | "ready";
