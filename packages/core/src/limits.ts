/** Input past these is refused, so that time and memory stay in proportion to the job. */
export const LIMITS = {
  recordBytes: 16 * 2 ** 20,
  columns: 10_000,
  /** Of a column or a JSON key. V8 hashes no text of twice this, so a map of such names takes quadratic time. */
  nameCharacters: 8000,
  /** Every record has a cell in every column, however few it fills. A source may have this many, or more if it is large. */
  cells: 50_000_000,
  cellsPerByte: 20,
  rows: 2 ** 31 - 1,
  jsonDepth: 256,
  gzipRatio: 500,
  /** Of values, and of unpacked bytes, to a byte. A file of nothing but nulls usually has under 1,000. */
  parquetRatio: 20_000,
  /** What gzip may unpack to, and a workbook's XML, however well it was packed. */
  unpackedBytes: 256 * 2 ** 20,
  unpackedXmlBytes: 16 * 2 ** 20,
  /** Of a workbook's cell, tag or comment. */
  xmlTextCharacters: 1_000_000,
  titleLines: 100,
  /** Of a number written out in full, without an exponent. */
  digits: 100,
  fractionOfSecondDigits: 15,
  contractBytes: 8 * 2 ** 20,
  contractDepth: 32,
  contractProblems: 100,
  expressionDepth: 500,
  expressionCopies: 10_000,
  patternDepth: 100,
  patternSteps: 20_000,
} as const;
