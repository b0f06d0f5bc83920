export { printValue } from "../vector/print.ts";
export * from "./calendar.ts";
export type { Decimal } from "./decimal.ts";
export * as decimal from "./decimal.ts";
export { STAND_INS, STOOD_FOR } from "./stand-ins.ts";
export { sum } from "./sum.ts";
export * from "./types.ts";
