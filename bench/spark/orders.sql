-- Seeded orders, of which about one in a hundred has a defect. The benchmark fills in the variables.
insert overwrite directory '$FOLDER/orders' using parquet
select
  concat('ORD-', lpad(if(defect = 0, pmod(hash(id, 1), id + 1), id) * 7368787 % 1000000000, 9, '0')) as order_id,
  if(defect = 1, null, date_add(date '2026-01-01', pmod(hash(id, 2), 365))) as ordered_on,
  if(defect = 2, 'nobody.example.com', concat('customer', pmod(hash(id, 3), 500000), '@example.com')) as email,
  if(defect = 3, null, elt(1 + pmod(hash(id, 4), 6), 'Kettle', 'Mug', 'Coffee Grinder', 'Teapot', 'Milk Jug', 'Scales')) as product,
  if(defect = 4, 'lost', elt(1 + pmod(hash(id, 5), 4), 'paid', 'pending', 'shipped', 'refunded')) as status,
  qty,
  cast(cents * 0.01 as decimal(12, 2)) as unit_price,
  cast(if(defect = 6, 7, qty * cents) * 0.01 as decimal(12, 2)) as line_total
from (
  select id, pmod(hash(id), 700) as defect, 100 + pmod(hash(id, 6), 25000) as cents,
    bigint(if(defect = 5, 0, 1 + pmod(hash(id, 7), 12))) as qty
  from range(0, $ROWS, 1, 8)
);
