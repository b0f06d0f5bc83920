export { printValue } from "../vector/print.ts";
export * from "./calendar.ts";
export type { Decimal } from "./decimal.ts";
export * as decimal from "./decimal.ts";
export * from "./types.ts";
