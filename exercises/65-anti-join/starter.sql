-- Paid, with no amount
select _row from batch where status = 'paid' and amount is null
union
-- Later copies
select _row from batch qualify row_number() over (partition by order_id order by _row) > 1
union
-- Orphans
select _row from batch where customer_id not in (select id from customers)
