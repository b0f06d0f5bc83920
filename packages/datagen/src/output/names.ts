export const TRUTH_FILE = "truth.json";
export const CONTRACT_FILE = "contract.yaml";

/** A table's name is the user's text, so only a plain one becomes a file's. */
export function companionFile(name: string, index: number): string {
  return /^[a-z_][a-z0-9_]{0,63}$/.test(name) && name !== "batch" ? `${name}.csv` : `table-${index + 1}.csv`;
}
