title: Find the drifted days
idea: Judge a day against what is usual for days like it, and not against a fixed number.
hints:
  - Read down the `rows` column of the sample. Which days are low every week? A Saturday with twice its rows looks like an ordinary Wednesday.
  - For each day, gather the days with the same `weekday`, and take the median of their `rows`. One wild day drags an average along with it, but hardly moves a median.
  - The other three rules need no weekday. Compare `mean.amount` with the median of all days, look through `Object.values(day.empty)`, and compare `day.columns.join()` with that of the first day, which is always ordinary.
task:
  type: history
  scenario: orders
  min_f1: 1
  incidents:
    - { kind: partial_load }
    - { kind: double_load, on: [sat, sun] }
    - { kind: null_spike }
    - { kind: unit_change }
    - { kind: renamed_column }
  lessons:
    partial_load: Volume. Far fewer rows than on other such weekdays means that some never came.
    double_load: Compare like with like. A doubled weekend looks normal beside weekdays, and wild beside other weekends.
    weekend: Compare like with like. A weekend is quiet every week, which is no incident.
    null_spike: Watch the share of empty values. A column that may be empty can still be empty too often.
    unit_change: Watch the distribution. Amounts in cents are all valid numbers, but their mean jumps.
    renamed_column: Watch the schema. A column under a new name is a missing column to whoever reads the old one.
