# yaml-language-server: $schema=../../schemas/contract.json
dataset: orders
owner: data-team@example.com
max_quarantined: 20% # more than this blocks the whole batch
with:
  customers: ./customers.csv

columns:
  order_id: { required: true, unique: keep_first, pattern: 'ORD-\d{6}' }
  order_date: { type: date, required: true }
  customer_id: { type: integer, required: true, references: customers.id }
  email: { format: email, normalize: lower, pii: true }
  product: { required: true, normalize: title }
  status: { required: true, values: [paid, pending, refunded] }
  qty: { type: integer, required: true, gt: 0, max: 20, on_fail: { max: warn } }
  unit_price: { type: decimal, required: true, min: 0 }
  line_total: { type: decimal, required: true }

derive:
  vat: round(line_total * 0.2, 2)

checks:
  - { name: total_matches, expect: line_total = qty * unit_price }
  - { name: enough_rows, metric: row_count, min: 10 }
