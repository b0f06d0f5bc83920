import { type Change, counted } from "@rowgate/core";
import type { Colours } from "../../terminal/colours.ts";
import { aligned, paragraphs } from "../../terminal/layout.ts";
import { headline, MARKS } from "../../terminal/marks.ts";
import type { Consumer } from "./consumers.ts";

interface Result {
  dataset: string;
  changes: Change[];
  consumers: Consumer[];
}

/** A change that can hurt both sides is listed for each. */
export function summarize({ dataset, changes, consumers }: Result, colours: Colours): string {
  const breaking = changes.filter((change) => change.breaks_consumers);
  const rejecting = changes.filter((change) => change.rejects_data);
  const harmless = changes.filter((change) => !change.breaks_consumers && !change.rejects_data);
  const mark = breaking.length > 0 ? MARKS.block : rejecting.length > 0 ? MARKS.warn : MARKS.pass;
  const verdict =
    breaking.length > 0
      ? `${counted(breaking.length, "change")} can break a consumer`
      : changes.length > 0
        ? "no change can break a consumer"
        : "no changes";
  const section = (title: string, rows: string[][]) => (rows.length > 0 ? [colours.bold(title), ...aligned(rows)] : []);
  const rowsOf = (some: Change[]) => some.map(({ subject, message }) => [subject, message]);
  const named = consumers.map(({ name, owner }) => [owner ? `${name} (${owner})` : name]);
  return paragraphs([
    [headline(mark, `${dataset}: ${verdict}`, colours)],
    section("Can break a consumer", rowsOf(breaking)),
    section("Can reject data that passed", rowsOf(rejecting)),
    section("Other changes", rowsOf(harmless)),
    section("Consumers", breaking.length + rejecting.length > 0 ? named : []),
  ]);
}
