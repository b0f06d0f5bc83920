/** What a scheduler can rely on. A command that sets no `process.exitCode` has succeeded. */
export const EXIT = { success: 0, blocked: 1, failed: 1, couldNotRun: 2 } as const;
