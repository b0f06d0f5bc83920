dataset: orders
columns:
  order_id: { required: true }
  customer: {}
  product: {}
  amount: { type: decimal }
  status: {}
  order_date: {}
