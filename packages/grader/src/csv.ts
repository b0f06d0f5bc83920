// The CSV of generated batches and of quarantines, which is always well formed.

import Papa from "papaparse";

export function readCsv(text: string): Record<string, string>[] {
  return Papa.parse<Record<string, string>>(text, { header: true, delimiter: ",", skipEmptyLines: true }).data;
}

export function writeCsv(records: Record<string, string>[]): string {
  return `${Papa.unparse(records, { newline: "\n" })}\n`;
}
