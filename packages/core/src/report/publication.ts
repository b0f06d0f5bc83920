/** What publishing does with the rows that a table has. */
export const MODES = ["append", "replace", "upsert", "partition"] as const;
