select _row from batch where status = 'paid' and amount is null
union
select _row from batch qualify row_number() over (partition by order_id order by _row) > 1
union
select o._row
from batch o
left join customers c on c.id = o.customer_id
where o.customer_id is null
