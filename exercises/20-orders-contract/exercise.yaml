title: The orders contract
idea: Write each thing that you assume of the data as a rule, no looser and no stricter than it is.
hints:
  - Take the four rules one at a time, and submit after each. The feedback lists the kinds of defect that still get through.
  - "A column's keys go between its braces, as in `age: { type: integer, required: true, max: 120 }`. Others are `unique`, `min`, `gt` (greater than) and `values`, which takes a list in square brackets."
  - "`order_id` needs two keys, as a missing value is not a repeated one. `min` allows its own value, and `gt` does not. A column of `type: date` refuses days that no calendar has."
task:
  type: rows
  scenario: orders
  min_f1: 1
  lessons:
    missing_id: Completeness. An empty cell breaks no rule unless the column is required.
    duplicate: Uniqueness. When two orders share an id, nobody knows which is right, so both are bad.
    negative_amount: A range. A value can be a number and still be impossible.
    bad_status: A closed set. List the values that are allowed, and any typo is caught.
    bad_date: A type. Text that looks like a date may not be one.
    zero_amount: Mind the edge. "Not below 0" allows 0 itself.
    no_product: Check only what was asked. An order needs no product.
