import { type FileRun, type GateOptions, gateFile, type Input, nameOf } from "@rowgate/connectors";
import { type Contract, code, RowgateError } from "@rowgate/core";
import { monitorOf, SIGNALS } from "@rowgate/core/monitors";
import { failureOf } from "../runs/submission.ts";
import { fingerprinted } from "./fingerprint.ts";
import type { Recorder } from "./recorder.ts";

export interface RecordedOptions extends Omit<GateOptions, "history" | "onGathered" | "onQuarantine"> {
  /** Keeps the clean file in the workspace, as an upload does. */
  keepClean?: boolean;
  /** Called when the verdict is in, and only recording is left. */
  onChecked?: () => void;
}

/** Gates a batch against its history, and records the run, whether it passed, was blocked or could not happen. */
export async function gateRecorded(
  source: Input,
  { keepClean, onChecked, ...options }: RecordedOptions,
  recorder: Recorder,
): Promise<FileRun> {
  const { contract, signal, dryRun } = options;
  const started = Date.now();
  const name = options.name ?? nameOf(source);
  const { input, fingerprint, onGathered, stop } = options.at === undefined ? fingerprinted(source) : { input: source };

  const history: GateOptions["history"] = async ({ dataset, at }) => {
    const batches = await recorder.read({
      dataset,
      source: name,
      at,
      fingerprint: await fingerprint?.(),
    });
    const blocker = batches ? undefined : blockerOf(contract);
    if (blocker === undefined) return batches;
    throw new RowgateError({ message: `${blocker} can block the batch and needs its history, but ${recorder.outage}` });
  };

  try {
    const run = await gateFile(input, {
      ...options,
      history,
      onGathered,
      onQuarantine: (path) => recorder.copyQuarantine(path),
    });
    onChecked?.();
    const { report, files } = run;
    if (files) {
      const clean = keepClean ? { clean: files.clean } : { target: report.publication?.target ?? files.clean };
      await recorder.record({ outcome: report, contract, fingerprint: await fingerprint?.(), ...clean });
    }
    return run;
  } catch (error) {
    if (!dryRun && !signal?.aborted) {
      const outcome = failureOf({ dataset: contract.dataset, source: name, at: options.at }, error, started);
      await recorder.record({ outcome, contract });
    }
    throw error;
  } finally {
    stop?.();
  }
}

/** What must not be passed over when there is no history to judge it by. */
function blockerOf(contract: Contract): string | undefined {
  const rule = contract.rules.find((rule) => rule.kind === "metric" && rule.vsAverage && rule.onFail === "block");
  const signal = SIGNALS.find((signal) => monitorOf(contract, signal).action === "block");
  return rule ? `the check ${code(rule.id)}` : signal && `the ${code(signal)} monitor`;
}
