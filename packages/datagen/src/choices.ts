// What a user may ask for. It imports nothing, so that the command line can declare its flags at no cost.

export const MOST_ROWS = 100_000_000;
export const MOST_DAYS = 1000;
export const MOST_DIRT = 5;

export const BATCH_FORMATS = ["csv", "jsonl"] as const;
export type BatchFormat = (typeof BATCH_FORMATS)[number];

export const SCENARIOS = {
  orders: "missing and repeated ids, negative amounts, bad statuses and dates",
  payments: "the same, and totals that only a rule across columns can catch",
  tickets: "JSON Lines with short bodies, bad addresses and broken records",
  shop: "orders with customers and a provider: orphan keys, copies, missing amounts, totals that differ",
  signups: "repeated addresses that differ in capitals and spaces",
} as const;

export type ScenarioName = keyof typeof SCENARIOS;

export function isScenario(name: string): name is ScenarioName {
  return Object.hasOwn(SCENARIOS, name);
}
