dataset: orders
max_quarantined: 1%
columns:
  order_id: { required: true, unique: true, on_fail: { unique: block } }
  customer: {}
  product: { required: true, on_fail: warn }
  amount: { type: decimal, min: 0 }
  status: { values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date }
