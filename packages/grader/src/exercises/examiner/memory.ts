/** The most that a marking process may hold. */
export const PROCESS_BYTES = 512 * 2 ** 20;
