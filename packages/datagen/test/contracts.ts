// Builds contracts at random. Their rules may well contradict each other, as a user's may.

import fc from "fast-check";

const one = fc.constantFrom;
const some = (keys, required = []) => fc.record(keys, { requiredKeys: required });

const COMMON = {
  required: one(true),
  unique: one(undefined, undefined, undefined, true, "keep_first"),
  on_fail: one(undefined, undefined, undefined, "warn", "block"),
};

const text = fc.oneof(
  some({ normalize: one("lower", "upper", "title"), min_length: one(2, 5, 12), max_length: one(12, 30) }),
  some({ pattern: one("[A-Z]{2}-\\d{4,6}", "\\w+@\\w+", "(ab|cd)+\\d{3}", "\\p{Lu}\\p{Ll}{3,9}", "[^,]{4,9}") }),
  some({ format: one("email", "url", "uuid", "ipv4", "ipv6", "hostname", "phone"), normalize: one("lower") }),
  some({ trim: one(false), not_values: one(["none", "test"]), references: one("people.id") }),
);

const TYPED = {
  string: text,
  integer: some({ min: one(-50, 0, 1), lt: one(5000, 10 ** 12), not_values: one([3]), references: one("parts.no") }),
  decimal: some({
    gt: one(-1, 0, 0.5),
    max: one(100, 9999.99),
    scale: one(1, 2, 4),
    format: one("1.234,56", "$1,234.56"),
  }),
  date: some({ min: one("2020-01-01", "2026-02-01"), max: one("2030-01-01"), format: one("dd/MM/yyyy", "d MMM yyyy") }),
  timestamp: some({ gt: one("2024-06-01"), format: one("yyyy-MM-dd HH:mm:ss", "M/d/yy h:mm a") }),
};

const column = fc.oneof(
  ...Object.entries(TYPED).map(([type, keys]) =>
    fc.tuple(some(COMMON), keys).map(([common, own]) => ({ type, ...common, ...own })),
  ),
  some({ type: one("boolean", "json"), required: one(true) }, ["type"]),
  some({ values: one(["new", "open", "a, b", 'say "hi"'], ["007", "1.10", "NO", "é"]), required: one(true) }, [
    "values",
  ]),
  some({ type: one("integer"), values: one([1, 2, 3]) }, ["type", "values"]),
);

/** Each `$type` stands for a column of that type. */
const EXPRESSIONS = [
  "$decimal >= $integer",
  "abs($decimal - $integer * $decimal) <= 0.01",
  "$decimal / $integer < 50",
  "round($decimal, 1) <> 0",
  "$integer % 2 = 0",
  "$integer between 2 and 400 or $decimal > 3",
  "coalesce($decimal, $integer, 0) > 0",
  "greatest($integer, $decimal) < 100000",
  "$date <= $date",
  "$date - $date < 200",
  "$timestamp >= $date + interval '1 month'",
  "$timestamp <= now()",
  "day($date) <> 13 and month($date) in (1, 2, 3, 4, 5, 6)",
  "hour($timestamp) between 6 and 22",
  "$string is not null",
  "$string <> $string",
  "length($string) > 3",
  "$string like '%a%'",
  "upper(left($string, 1)) <> 'X'",
  "not starts_with($string, 'zz')",
  "$string || '-' || $integer <> 'x-1'",
  "$boolean or $integer > 3",
  "case when $boolean then $decimal > 10 else $decimal is null end",
];

const check = fc.oneof(
  { weight: 6, arbitrary: some({ expect: one(...EXPRESSIONS), where: one(...EXPRESSIONS) }, ["expect"]) },
  some(
    { unique: one(["$string", "$integer"], ["$date", "$decimal"]), keep: one("first"), where: one("$integer > 2") },
    ["unique"],
  ),
  some({ metric: one("row_count"), min: one(10 ** 6) }, ["metric", "min"]),
);

const NAMES = ["id", "email", "qty", "amount", "city", "created", "note", "code"];

/** Nothing, if it needs a type that no column has. */
function overColumns(template, columns, picks) {
  let [turn, lacking] = [0, false];
  const json = JSON.stringify(template).replace(/\$([a-z]+)/g, (_, wanted) => {
    const names = Object.keys(columns).filter((name) => (columns[name].type ?? "string") === wanted);
    lacking ||= names.length === 0;
    return names[(picks + turn++) % names.length];
  });
  return lacking ? undefined : JSON.parse(json);
}

export const contracts = fc
  .record({
    list: fc.array(column, { minLength: 1, maxLength: NAMES.length, size: "max" }),
    templates: fc.array(check, { maxLength: 10, size: "max" }),
    derive: one({}, { ratio: "$decimal / $integer" }, { label: "upper($string)" }),
    missing_values: one([], ["N/A", "n/a"]),
    picks: fc.nat(9),
    dependencies: fc.array(fc.tuple(fc.nat(7), fc.nat(7)), { maxLength: 3 }),
  })
  .map(({ list, templates, derive, missing_values, picks, dependencies }) => {
    const columns = Object.fromEntries(list.map((keys, i) => [NAMES[i], keys]));
    for (const [own, group] of dependencies.map((pair) => pair.map((i) => NAMES[i % list.length])))
      if (own !== group && ![own, group].some((name) => columns[name].type === "json"))
        columns[own] = { ...columns[own], determined_by: group };
    const checks = templates.flatMap((each, i) => overColumns({ name: `check_${i}`, ...each }, columns, picks) ?? []);
    const definition = {
      dataset: "random",
      missing_values,
      columns,
      derive: overColumns(derive, columns, picks),
      checks,
    };
    return JSON.parse(JSON.stringify({ ...definition, with: { people: "people.csv", parts: "parts.csv" } }));
  });
