import { RowgateError } from "@rowgate/core";
import type { Adviser } from "@rowgate/core/inference";
import type { Environment } from "../workspace/folder.ts";
import { providerOf } from "./provider.ts";

/** The model that writes briefings, for inference to ask. Throws if there is none. */
export function adviserIn(environment: Environment): Adviser {
  const provider = providerOf(environment) ?? {
    fault: "is not set up: it needs ROWGATE_MODEL and ROWGATE_MODEL_PROVIDER",
  };
  if ("fault" in provider) {
    throw new RowgateError({ message: `the model ${provider.fault}`, hint: "docs/briefings.md lists its settings." });
  }
  return async (instructions, prompt) => (await import("./ask.ts")).ask(provider, instructions, prompt);
}
