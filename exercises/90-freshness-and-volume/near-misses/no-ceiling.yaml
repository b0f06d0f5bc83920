dataset: orders
columns:
  order_id: { required: true, unique: true }
  customer: {}
  product: {}
  amount: { type: decimal, min: 0 }
  status: {}
  order_date: { type: date }
checks:
  - { name: usual_size, metric: row_count, min: 400 }
  - { name: fresh, freshness: order_date, max_age: 2d }
