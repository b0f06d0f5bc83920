dataset: orders
owner: checkout-team
columns:
  order_id: { required: true, unique: true }
  customer: { description: The name on the order }
  product: {}
  amount: { type: decimal, required: true, gt: 0 }
  status: { required: true, values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date, required: true, format: yyyy-MM-dd }
  coupon: { may_be_absent: true }
