title: Warn, quarantine or block
idea: Choose what a failed rule does by how much harm the defect can do.
hints:
  - The starter finds every defect already, and treats them all alike. Submit it, and see which days come out wrong.
  - "`on_fail` on a column is `warn`, `quarantine` or `block`, and sets what that column's rules do. At the top of a contract, `max_quarantined` takes a share, such as `50%`."
  - "`order_id` has two rules that call for different actions. `on_fail` can also name one rule, as in `age: { min: 0, max: 120, on_fail: { max: warn } }`. The others keep the default."
task:
  type: verdicts
  scenario: orders
  days:
    - story: Nothing is wrong
      expect: passed
      lesson: A clean batch should pass without a word, or people stop reading the warnings.
    - story: Some orders have no product
      with: { no_product: [5, 30] }
      expect: warned
      lesson: Warn about what does no harm. An order with no product still counts as revenue.
    - story: Up to 2% of the amounts are negative
      with: { negative_amount: [8, 10] }
      expect: quarantined
      lesson: Quarantine a few bad rows, and let the rest through. Up to 2% is not too many.
    - story: A few orders have no id
      with: { missing_id: [1, 5] }
      expect: quarantined
      lesson: One column's rules can differ. A missing id spoils only its own row.
    - story: A few statuses are unknown
      with: { bad_status: [1, 5] }
      expect: quarantined
      lesson: Quarantine a row that would mislead. An unknown status fits in no report.
    - story: One order id appears twice
      with: { duplicate: 2 }
      expect: blocked
      lesson: Block on what puts the whole batch in doubt. One repeated id means that the export ran wrongly.
    - story: Just over 2% of the amounts are negative
      with: { negative_amount: [11, 13] }
      expect: blocked
      lesson: Many bad rows mean a broken source. Past a limit, block the batch and do not publish what is left.
