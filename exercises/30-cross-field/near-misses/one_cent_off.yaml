dataset: payments
columns:
  payment_id: { required: true, unique: true }
  paid_on: { type: date }
  payer: {}
  method: { required: true, values: [card, ach, wire, paypal] }
  qty: { type: integer, required: true, gt: 0 }
  unit_price: { type: decimal, required: true }
  line_total: { type: decimal, required: true }
checks:
  - name: total_matches
    expect: line_total = qty * unit_price
