// Apart from the definitions, so that a list of the scenarios costs no Faker.

export const SCENARIOS = {
  orders: "missing and repeated ids, negative amounts, bad statuses and dates",
  payments: "the same, and totals that only a rule across columns can catch",
  tickets: "JSON Lines with short bodies, bad addresses and broken records",
  shop: "orders with customers and a provider: orphan keys, copies, missing amounts",
} as const;

export type ScenarioName = keyof typeof SCENARIOS;

export function isScenario(name: string): name is ScenarioName {
  return Object.hasOwn(SCENARIOS, name);
}
