dataset: orders
max_quarantined: 20%
with:
  customers: ./customers.csv

columns:
  order_id: { required: true }
  customer_id: { type: integer }
  status: {}
  line_total: { type: decimal }

checks:
  - name: known_customer
    sql: select o._row from orders o anti join customers c on c.id = o.customer_id
    on_fail: quarantine
  - name: no_big_spenders
    sql: select customer_id, sum(line_total) as spent from orders group by all having spent > 400 order by spent desc
    on_fail: warn
