title: Freshness and volume
idea: Every row can be valid while the batch is wrong, so check the batch as a whole.
hints:
  - No rule on a column can pass this, as every row of every day is valid. You need two entries under `checks`.
  - "A check with `metric: row_count` takes `min` and `max`. A check on the whole batch blocks it unless you say otherwise."
  - "A check with `freshness: COLUMN` compares that column's newest value with the time of the run. It takes `max_age`, such as `90m`, `12h` or `7d`. Each check needs a `name`."
task:
  type: verdicts
  scenario: orders
  dated_by: order_date
  days:
    - story: An ordinary day
      rows: [450, 700]
      hours_old: [6, 20]
      expect: passed
      lesson: An ordinary batch must pass. Its size varies, and its newest order is some hours old.
    - story: The quietest day that is still normal
      rows: 400
      hours_old: [6, 20]
      expect: passed
      lesson: Leave room for what is normal. A quiet day has as few as 400 orders.
    - story: The busiest day that is still normal
      rows: 800
      hours_old: [6, 20]
      expect: passed
      lesson: Leave room for what is normal. A busy day has as many as 800 orders.
    - story: The morning after a holiday, when the newest order is almost 2 days old
      rows: [450, 700]
      hours_old: [45, 48]
      expect: passed
      lesson: Leave room for what is normal. The newest order may be up to 2 days old.
    - story: The export stopped early
      rows: [350, 399]
      hours_old: [6, 20]
      expect: blocked
      lesson: Volume has a floor. Rows that never came break no rule, so count the ones that did.
    - story: Another shop's orders are mixed in
      rows: [801, 900]
      hours_old: [6, 20]
      expect: blocked
      lesson: Volume has a ceiling too. Too many rows is as wrong as too few.
    - story: An old file was sent again
      rows: [450, 700]
      hours_old: [49, 60]
      expect: blocked
      lesson: Freshness. An old file is as valid as it was on its day, so look at the date of its newest row.
