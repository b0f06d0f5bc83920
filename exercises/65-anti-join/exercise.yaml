title: The anti-join
idea: To find orphan keys, ask for the rows that have no partner, in a way that a null cannot spoil.
hints:
  - The starter's last part looks right, and returns nothing. Look at the first row of `customers.csv`.
  - "`x not in (a, b, null)` means `x <> a and x <> b and x <> null`, which is never true. Ask instead whether a partner exists."
  - "`from pets p left join owners o on o.id = p.owner_id` keeps every pet, and leaves `o.id` null where there is no owner. `not exists (…)` and DuckDB's `anti join` work too."
task:
  type: rows
  scenario: shop
  written_in: sql
  min_f1: 1
  lessons:
    orphan: Keep the orders that have no partner. An inner join drops them, and one null in the list makes `not in` find nothing.
    copy: Keep the first copy of an order, and return the later ones.
    first_copy: Keep the first copy of an order, and return the later ones.
    missing_amount: A paid order needs an amount.
    not_priced_yet: A pending order needs no amount.
