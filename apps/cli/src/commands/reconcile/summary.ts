import {
  counted,
  DIFFERENCES,
  type Difference,
  describeKey,
  describeUnreadable,
  differs,
  grouped,
  type KeysCompared,
  type Reconciliation,
  type Sides,
} from "@rowgate/core";
import type { Colours } from "../../terminal/colours.ts";
import { aligned } from "../../terminal/layout.ts";
import { headline, passOrFail } from "../../terminal/marks.ts";
import { printable } from "../../terminal/printable.ts";

export function summarize(found: Reconciliation, names: Sides<string>, out: string | undefined, colours: Colours) {
  const { agrees, rows, sums, keys } = found;
  const verdict = `${names.left} and ${names.right} ${agrees ? "agree" : "differ"}`;
  const figures = [
    ["", names.left, names.right],
    ["rows", grouped(rows.left), grouped(rows.right)],
    ...sums.map(({ column, left, right }) => [`sum(${column})`, left, right]),
  ];
  const widths = [1, 2].map((side) => Math.max(...figures.map((cells) => cells[side].length)));
  const [heading, ...totals] = aligned(
    figures.map(([label, ...sides]) => [label, ...sides.map((text, side) => text.padStart(widths[side]))]),
  );
  return [
    headline(passOrFail(agrees), verdict, colours),
    "",
    colours.dim(heading),
    ...totals,
    ...describeUnreadable(found, names).flatMap((sentence) => ["", `  ${colours.bold(printable(sentence))}`]),
    ...(keys ? describeKeys(keys, names, out, colours) : []),
  ];
}

function describeKeys(keys: KeysCompared, names: Sides<string>, out: string | undefined, { bold, dim }: Colours) {
  const states = { missing: `missing from ${names.right}`, extra: `only in ${names.right}`, different: "different" };
  const lists = DIFFERENCES.filter((kind) => keys[kind] > 0).flatMap((kind) => {
    const shown = keys.differences.filter((each) => each.kind === kind);
    const unshown = keys[kind] - shown.length;
    return [
      "",
      `  ${bold(printable(`${counted(keys[kind], "key is", "keys are")} ${states[kind]}`))}`,
      ...aligned(shown.map((each) => [describeKey(each.key), describeDifference(each)])).map(
        (line) => `  ${line.trimEnd()}`,
      ),
      ...(unshown > 0 ? [dim(`    … and ${grouped(unshown)} more${out ? "" : ", which `--out` lists"}`)] : []),
    ];
  });
  const written = out === undefined ? [] : [`  ${dim("Differences")}  ${printable(out)}`];
  return [...lists, "", `  ${counted(keys.matched, "key agrees", "keys agree")}`, ...written];
}

function describeDifference({ kind, rows, sums }: Difference): string {
  if (kind === "different") {
    const counts = rows.left === rows.right ? [] : [`${counted(rows.left, "row")} against ${grouped(rows.right)}`];
    return [...counts, ...sums.filter(differs).map((sum) => `${sum.column} ${sum.left} against ${sum.right}`)].join(
      ", ",
    );
  }
  const side = kind === "missing" ? "left" : "right";
  const count = rows[side] > 1 ? [counted(rows[side], "row")] : [];
  return [...count, ...sums.map((sum) => `${sum.column} ${sum[side]}`)].join(", ");
}
