title: The same checks in dbt
idea: dbt's tests are rules under other names. Know what each one lets through, and what its severity does.
hints:
  - Submit the starter, and read which defects get through and which clean rows it sets aside. `unique` passes over nulls.
  - "A test with arguments is a mapping: `- accepted_values:` and, indented below it, `arguments: { values: [a, b] }`. Settings go beside that, under `config`."
  - "`dbt_utils.accepted_range` takes `min_value`, which it allows unless `inclusive` is false. `config: { severity: warn }` makes a test report rows without failing them."
task:
  type: rows
  scenario: orders
  written_in: dbt
  min_f1: 1
  lessons:
    missing_id: "`unique` passes over nulls, so a key needs `not_null` too."
    duplicate: "`unique` fails every copy of a value."
    negative_amount: dbt has four generic tests of its own. A range comes from dbt-utils.
    bad_status: "`accepted_values` lists the values that are allowed, and catches any typo."
    bad_date: A warehouse refuses such a value when it is loaded. Here `data_type` does that.
    zero_amount: "`accepted_range` includes its ends unless it is told not to."
    no_product: A test's severity is `error` by default. What does no harm should only warn.
