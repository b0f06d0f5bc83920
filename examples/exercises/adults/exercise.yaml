title: Adults only
idea: A range has two ends, and each end is either in it or not.
hints:
  - Look at the rows that were missed. Are they too young or too old?
  - A column of numbers takes `min` and `max`.
  - Both keys allow their own value, and the brief gives both numbers.
task:
  type: rows
  scenario: members.yaml
  min_f1: 1
  lessons:
    age.max: A range has an upper end too. Nobody is 200 years old.
