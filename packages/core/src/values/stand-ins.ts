/**
 * JSON cannot spell these, so objects bring them to the engine as numbers that no type takes, being far too long.
 * As text they would pass in a `string` column, and as `null` they would be missing.
 */
export const STAND_INS = new Map([
  ["NaN", "1e999990"],
  ["Infinity", "1e999991"],
  ["-Infinity", "-1e999991"],
  ["Invalid Date", "1e999992"],
]);

export const STOOD_FOR = new Map([...STAND_INS].map(([meant, number]) => [number, meant]));
