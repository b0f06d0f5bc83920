dataset: shop
with:
  provider: ./provider.csv
columns:
  order_id: { required: true, unique: keep_first }
  customer_id: { type: integer }
  order_date: { type: date }
  status: {}
  amount: { type: decimal }
checks:
  - name: matches_provider
    reconcile: provider
