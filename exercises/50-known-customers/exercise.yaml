title: Orders from nobody
idea: A key is valid only if the table that it points to has it.
hints:
  - Find an order that the starter missed, and look for its `customer_id` in `customers.csv`. Is there anything odd about the number itself?
  - No range or pattern can tell these ids from real ones. The column key `references` looks each value up in another table.
  - "It is written as `references: TABLE.COLUMN`. The table's name is the one under `with`, and the sample shows what that table calls its column of ids."
task:
  type: rows
  scenario: shop
  min_f1: 1
  lessons:
    orphan: Look the key up. An id can be well formed and in range, and still belong to nobody.
    copy: Keep the first copy of an order, and set aside the later ones.
    first_copy: Keep the first copy of an order, and set aside the later ones.
    missing_amount: A rule can hold for some rows alone. A paid order needs an amount.
    not_priced_yet: A rule can hold for some rows alone. A pending order needs no amount.
