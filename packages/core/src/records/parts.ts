/** One of the files that a batch was joined from. */
export interface Part {
  name: string;
  /** The line of the joined text on which its records begin, and the same line in the file. */
  line: number;
  ownLine: number;
  /** Whether its records were written out again, as the other files have other columns or separators. */
  rewritten?: boolean;
}

/** The file that a line of the joined text came from, and its line there. */
export function locate(parts: readonly Part[], line: number): { part: Part; line: number } {
  let [low, high] = [0, parts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (parts[middle].line <= line) low = middle;
    else high = middle - 1;
  }
  const part = parts[low];
  return { part, line: line - part.line + part.ownLine };
}
