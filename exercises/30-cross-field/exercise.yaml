title: A rule across columns
idea: Some defects show only when you compare the columns of a row with each other.
hints:
  - Submit the starter, and look at a row that it missed. Each value is fine alone. Multiply two of them, and compare with the third.
  - A rule that reads several columns goes under `checks`, below `columns`. It has a `name`, and an `expect` that is true of a good row.
  - "`abs(a - b)` is the distance between two numbers, whichever is larger. So `abs(weighed - boxes * box_weight) <= 0.5` allows half a kilo either way. Yours has the same shape."
task:
  type: rows
  scenario: payments
  min_f1: 0.9
  must_catch: [wrong_total]
  must_spare: [one_cent_off]
  lessons:
    wrong_total: Compare columns with each other. A total can look right alone and still disagree with its quantity and price, in either direction.
    one_cent_off: Allow for rounding. Exactly one cent of difference is fine.
    duplicate: Uniqueness. When two payments share an id, both are bad.
