-- The rules of ../gate/orders.yaml, with no library: stage the judged rows, count and audit them, and publish.
create temporary view orders using parquet options (path '$FOLDER/orders');

cache table repeated as select order_id, true as is_copy from orders group by order_id having count(*) > 1;

create table staged using parquet as
select orders.*, nullif(concat_ws(';',
  if(is_copy, 'order_id.unique', null),
  if(order_id is null, 'order_id.required', null),
  if(ordered_on is null, 'ordered_on.required', null),
  if(email is null, 'email.required', null),
  if(not email rlike '$EMAIL', 'email.format', null),
  if(product is null, 'product.required', null),
  if(status is null, 'status.required', null),
  if(status not in ('paid', 'pending', 'shipped', 'refunded'), 'status.values', null),
  if(qty is null, 'qty.required', null),
  if(qty <= 0, 'qty.gt', null),
  if(unit_price is null, 'unit_price.required', null),
  if(unit_price <= 0, 'unit_price.gt', null),
  if(line_total is null, 'line_total.required', null),
  if(abs(line_total - qty * unit_price) >= 0.005, 'total_matches', null)
), '') as _reasons
from orders left join repeated using (order_id);

select reason, string(count(*)) from (select explode(split(_reasons, ';')) as reason from staged) group by reason;

select string(count(*)), string(sum(qty)), string(sum(unit_price)), string(sum(line_total)) from staged where _reasons is null;

$PROFILE
create table by_hand_quarantine using parquet as select * from staged where _reasons is not null;

create table by_hand using parquet as select * except (_reasons) from staged where _reasons is null;

drop table staged;

uncache table repeated;
