import type { Part } from "../part.ts";

const CONFIG_KEYS = ["severity", "where", "enabled", "error_if", "warn_if", "fail_calc", "limit"];
const OTHER_KEYS = `name test_name description config arguments column_name tags meta store_failures store_failures_as
  alias schema database ${CONFIG_KEYS.join(" ")}`.split(/\s+/);

/** One use of a generic test, in any of the ways that dbt has let it be written. */
export interface Test {
  /** As reports and `--skip` know it. */
  name: string;
  /** Such as `unique` or `dbt_utils.recency`. */
  macro: string;
  part: Part;
  column?: string;
  isNamed: boolean;
  description?: string;
  args: Map<string, Part>;
  config: Map<string, Part>;
}

/** Those of a model or of a column that are enabled. */
export function testsOf(holder: Part, column: string | undefined): Test[] {
  return [...holder.list("tests"), ...holder.list("data_tests")]
    .map((part) => readTest(part, column))
    .filter(({ config }) => !/^(false|no)$/i.test(config.get("enabled")?.text() ?? ""));
}

function readTest(part: Part, holder: string | undefined): Test {
  const [first, second] = part.kind === "scalar" ? [] : part.entries();
  const spelledOut = first && part.get("test_name");
  if (second && !spelledOut) throw second.refusal("a test has one key, its name", "Indent its arguments under that.");
  const macro = spelledOut?.text() ?? first?.key ?? part.text();
  const body = spelledOut ? part : first && part.get(macro);
  const byKey = (parts: Part[]) =>
    new Map(parts.filter(({ value }) => value !== null).map((inner) => [inner.key, inner]));
  const entries = body?.entries() ?? [];
  const args = byKey([
    ...entries.filter(({ key }) => !OTHER_KEYS.includes(key)),
    ...(body?.get("arguments")?.entries() ?? []),
  ]);
  const config = byKey([
    ...entries.filter(({ key }) => CONFIG_KEYS.includes(key)),
    ...(body?.get("config")?.entries() ?? []),
  ]);
  const column = (args.get("column_name") ?? body?.get("column_name"))?.text() ?? holder;
  args.delete("column_name");
  const given = body?.get("name")?.text();
  const name = given ?? [column, macro.replace(/^.*\./, "")].filter(Boolean).join(".");
  return {
    name,
    macro,
    part,
    column,
    isNamed: given !== undefined,
    description: body?.get("description")?.text(),
    args,
    config,
  };
}
