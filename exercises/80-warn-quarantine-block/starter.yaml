dataset: orders
columns:
  order_id: { required: true, unique: true }
  customer: {}
  product: { required: true }
  amount: { type: decimal, min: 0 }
  status: { values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date }
