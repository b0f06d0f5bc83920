dataset: orders
owner: checkout-team
columns:
  order_id: { required: true, unique: true, on_fail: { unique: warn } }
  customer: { description: The name on the order }
  product: { required: true }
  amount: { type: decimal, required: true }
  status: { required: true, values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { required: true }
  coupon: { may_be_absent: true }
