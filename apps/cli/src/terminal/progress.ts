import type { Spinner } from "yocto-spinner";
import { printable } from "./printable.ts";

const QUIET_MILLISECONDS = 400;

/** Does `work`, and on a terminal shows what it last said while it lasts. A short run never loads the spinner. */
export async function withProgress<Result>(
  first: string,
  work: (say: (text: string) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || "CI" in process.env) return work(() => {});

  let text = printable(first);
  let spinner: Spinner | undefined;
  let started: Promise<void> | undefined;
  const start = async () => {
    const { default: createSpinner } = await import("yocto-spinner");
    spinner = createSpinner({ text, handleSignals: false }).start();
  };
  const timer = setTimeout(() => {
    started = start();
  }, QUIET_MILLISECONDS);

  try {
    return await work((latest) => {
      text = printable(latest);
      if (spinner) spinner.text = text;
    });
  } finally {
    clearTimeout(timer);
    await started;
    spinner?.stop();
  }
}
