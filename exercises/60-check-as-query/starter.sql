-- Return the `_row` of each bad payment.
select _row
from batch
where qty <= 0
