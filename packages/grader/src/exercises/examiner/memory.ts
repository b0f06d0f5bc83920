/** The most that a marking process may hold. The watchdog starts faster for importing nothing else. */
export const PROCESS_BYTES = 512 * 2 ** 20;
