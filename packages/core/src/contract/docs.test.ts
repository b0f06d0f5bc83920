import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { FUNCTIONS, SYNONYMS } from "../expression/functions.ts";
import { COLUMN_RULES } from "../rules/registry.ts";
import { COLUMN_TYPES } from "../values/types.ts";
import { evaluate } from "../vector/evaluator.fixture.ts";
import { code, listed } from "../wording.ts";
import { CHECK_KEYS } from "./checks/define.ts";
import { CHECK_KINDS } from "./checks/registry.ts";
import { COLUMN_KEYS } from "./columns.ts";
import { CONTRACT_KEYS, parseContract } from "./load.ts";
import { MONITOR_KEYS, SLA_KEYS } from "./monitoring.ts";

const DOCS = "../../../../docs";
const [contracts, expressions, monitors] = ["contracts", "expressions", "monitors"].map((page) =>
  readFileSync(new URL(`${DOCS}/${page}.md`, import.meta.url), "utf8"),
);

const ownKeys = ({ keys }) => Object.fromEntries(Object.entries(keys).filter(([key]) => !(key in CHECK_KEYS)));
const TABLES = {
  contract: CONTRACT_KEYS,
  column: COLUMN_KEYS,
  check: CHECK_KEYS,
  sla: SLA_KEYS,
  monitor: MONITOR_KEYS,
  ...Object.fromEntries(CHECK_KINDS.map((kind) => [kind.key, ownKeys(kind)])),
};

function tableOf(keys) {
  const rows = Object.entries(keys).map(([key, schema]) => {
    const choices = schema.def.type === "enum" ? `${listed(Object.values(schema.def.entries).map(code), "or")}. ` : "";
    const types = COLUMN_RULES.find(({ option }) => option === schema)?.appliesTo ?? COLUMN_TYPES;
    const scope = types.length < 5 && key !== "format" ? ` For ${listed(types.map(code))}.` : "";
    return [code(key), `${choices}${z.globalRegistry.get(schema).description}${scope}`];
  });
  // As the formatter lays a table out.
  const header = ["Key", "Meaning"];
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((cells) => cells[column].length)));
  const lineOf = (cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |\n`;
  return [header, widths.map((width) => "-".repeat(width)), ...rows].map(lineOf).join("");
}

it("lists in contracts.md the keys as they are defined", async () => {
  const current = contracts.replace(
    /(<!-- keys: (\w+) -->\n).*?(?=<!-- end -->)/gs,
    (_, marker, name) => `${marker}${tableOf(TABLES[name])}`,
  );
  await expect(current).toMatchFileSnapshot(`${DOCS}/contracts.md`);
  for (const name of Object.keys(TABLES)) expect(contracts).toContain(`<!-- keys: ${name} -->`);
});

const examples = [
  ...`${contracts}${expressions}${monitors}`.matchAll(/```yaml\n([^`]*)```\n(?:\n```text\n(.*?)\n```)?/gs),
];

it.each(examples.map(([, text, error]) => [text.split("\n")[0], text, error]))(
  "loads the example %s as shown",
  (_, text, error) => {
    if (error) expect(() => parseContract(text, "orders.yaml")).toThrow(error);
    else expect(parseContract(text, "orders.yaml").columns).not.toEqual([]);
  },
);

describe("expressions.md", () => {
  const rows = [...expressions.matchAll(/^\| `(.+)` +\| `?(.+?)`? +\|$/gm)].map(([, source, result]) => [
    source,
    result,
  ]);

  it.each(rows)("is right that %s is %s", (source, result) => {
    expect(evaluate(source).map(String)).toEqual([result]);
  });

  it("shows every function", () => {
    expect(Object.keys(FUNCTIONS).filter((name) => !rows.some(([source]) => source.includes(`${name}(`)))).toEqual([]);
    expect(Object.keys(SYNONYMS).filter((name) => !expressions.includes(code(name)))).toEqual([]);
  });
});
