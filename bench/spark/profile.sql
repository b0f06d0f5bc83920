-- What monitors need of a batch, and Rowgate also takes.
select to_json(struct(*)) from (
  select
    count(order_id), approx_count_distinct(order_id), min(length(order_id)), max(length(order_id)),
    count(ordered_on), approx_count_distinct(ordered_on), min(ordered_on), max(ordered_on),
    count(email), approx_count_distinct(email), min(length(email)), max(length(email)),
    count(product), min(length(product)), max(length(product)),
    count(status), min(length(status)), max(length(status)),
    count(qty), min(qty), max(qty), sum(qty), stddev(qty),
    count(unit_price), approx_count_distinct(unit_price), min(unit_price), max(unit_price), sum(unit_price), stddev(unit_price),
    count(line_total), approx_count_distinct(line_total), min(line_total), max(line_total), sum(line_total), stddev(line_total)
  from staged
);

select string(percentile(qty, array(0.05, 0.25, 0.5, 0.75, 0.95))),
  string(percentile(unit_price, array(0.05, 0.25, 0.5, 0.75, 0.95))),
  string(percentile(line_total, array(0.05, 0.25, 0.5, 0.75, 0.95)))
from staged tablesample (0.1 percent);

select product, status, string(qty), string(count(*)) from staged group by grouping sets (product, status, qty);

select to_json(struct(*)) from staged where _reasons is not null limit 50;
