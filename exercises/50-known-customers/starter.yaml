dataset: shop
with:
  customers: ./customers.csv
columns:
  order_id: { required: true, unique: keep_first }
  customer_id: { type: integer, required: true }
  order_date: { type: date }
  status: {}
  amount: { type: decimal }
checks:
  - name: priced_when_paid
    expect: amount is not null
    where: status = 'paid'
