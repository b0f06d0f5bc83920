import { code, listed, RowgateError } from "@rowgate/core";
import * as z from "zod/mini";
import { type Claims, FIGURES } from "../claims.ts";
import { parseObject } from "./json.ts";

const WANTED = `A report is an object with any of the numbers ${listed(FIGURES.map(code))}.`;

const gateReport = z.object({ rows: z.object({ received: z.number(), quarantined: z.number() }) });

/** The figures that a validator's report claims. The report of `rowgate check` will do too. */
export function parseClaims(text: string, file: string): Claims {
  const refusal = (message: string) => new RowgateError({ message, hint: WANTED, place: { file } });
  const report = parseObject(text, file, WANTED);
  const counts = gateReport.safeParse(report).data?.rows;
  if (counts) return { rows: counts.received, flagged: counts.quarantined };

  const claims: Claims = {};
  for (const [key, value] of Object.entries(report)) {
    const figure = FIGURES.find((name) => name === key.toLowerCase());
    if (!figure) continue;
    if (typeof value !== "number") throw refusal(`${code(key)} is not a number`);
    claims[figure] = value;
  }
  if (Object.keys(claims).length === 0) throw refusal("the report claims nothing that can be checked");
  return claims;
}
