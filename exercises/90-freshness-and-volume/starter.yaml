dataset: orders
columns:
  order_id: { required: true, unique: true }
  customer: {}
  product: {}
  amount: { type: decimal, min: 0 }
  status: {}
  order_date: { type: date }
