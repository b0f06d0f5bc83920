dataset: orders
columns:
  order_id: { required: true, unique: keep_first }
  customer: {}
  product: {}
  amount: { type: decimal, required: true, min: 0 }
  status: { required: true, values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date, required: true, format: yyyy-MM-dd }
