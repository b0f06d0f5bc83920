import { grouped, type Report } from "@rowgate/core";
import type { Colours } from "../../terminal/colours.ts";
import { aligned } from "../../terminal/layout.ts";

const MOST_FINDINGS = 10;

/** What the monitors found unusual beside earlier batches. */
export function describeFindings({ monitors = [] }: Report, { bold, magenta }: Colours): string[] {
  const rows = monitors.slice(0, MOST_FINDINGS).map(({ signal, message }) => [`◆ ${signal}`, message]);
  const unshown = monitors.length - rows.length;
  const rest = unshown > 0 ? [`  … and ${grouped(unshown)} more, which the report lists`] : [];
  return [...aligned(rows, [(text) => bold(magenta(text))]), ...rest];
}
