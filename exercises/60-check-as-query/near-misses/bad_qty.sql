select _row
from batch
where payment_id is null
   or payment_id in (select payment_id from batch group by payment_id having count(*) > 1)
   or qty < 0
   or method not in ('card', 'ach', 'wire', 'paypal')
   or abs(line_total - qty * unit_price) > 0.01
