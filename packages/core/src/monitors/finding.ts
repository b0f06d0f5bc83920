export type { Finding, SchemaChange } from "../report/schema.ts";

/** The values that would have raised no finding, ends included. */
export interface Band {
  low: number;
  high: number;
}
