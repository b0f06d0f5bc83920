/** Input past these is refused, so that time and memory stay in proportion to the job. */
export const LIMITS = {
  recordBytes: 16 * 2 ** 20,
  columns: 10_000,
  rows: 2 ** 31 - 1,
  jsonDepth: 256,
  gzipRatio: 500,
  titleLines: 100,
  /** Of a number written out in full, without an exponent. */
  digits: 100,
  fractionOfSecondDigits: 15,
  contractBytes: 8 * 2 ** 20,
  contractDepth: 32,
  contractProblems: 100,
  expressionDepth: 500,
  patternSteps: 20_000,
} as const;
