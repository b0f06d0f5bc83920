title: A check is a query
idea: A check in SQL returns the rows that break a rule, and passes when there are none.
hints:
  - A good row keeps the first rule and the second, so a bad row breaks the first or the second. Add one `or` at a time, and submit.
  - "Nothing equals `null`, not even `null`: ask with `is null`. A copy cannot be seen in one row, so first find the ids that come more than once."
  - "`select name from batch group by name having count(*) > 1` lists the repeated names, and `name in (…)` around it finds every row that has one."
task:
  type: rows
  scenario: payments
  written_in: sql
  min_f1: 1
  lessons:
    missing_id: An empty cell is `null`, and a comparison with `null` is never true. Only `is null` finds it.
    duplicate: A copy shows only beside other rows. Group by the id, and return every row of a group that has more than one.
    bad_qty: Turn the rule around. The opposite of `> 0` is `<= 0`.
    bad_method: Ask for what is not on the list, as nobody can list every typo.
    wrong_total: Compare columns with each other. A total can be too large or too small.
    one_cent_off: Turn the rule around. The opposite of "within a cent" is "more than a cent".
