dataset: orders
columns:
  order_id: { required: true, unique: true }
  ordered_on: { type: date, required: true }
  email: { required: true, format: email }
  product: { required: true }
  status: { required: true, values: [paid, pending, shipped, refunded] }
  qty: { type: integer, required: true, gt: 0 }
  unit_price: { type: decimal, required: true, gt: 0 }
  line_total: { type: decimal, required: true }
checks:
  - { name: total_matches, expect: abs(line_total - qty * unit_price) < 0.005 }
