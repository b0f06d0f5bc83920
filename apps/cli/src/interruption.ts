const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

let received: NodeJS.Signals | undefined;

/**
 * Turns Ctrl-C, or a scheduler's request to stop, into an abort, so that a command can remove its temporary files.
 * A second request ends the process at once.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => {
    received = signal;
    for (const name of SIGNALS) process.off(name, interrupt);
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, interrupt);
  return controller.signal;
}

/** Dies of the signal that was held back: a shell stops its script for that, and not for an exit status. */
export function endIfInterrupted(): boolean {
  return received !== undefined && process.kill(process.pid, received);
}
