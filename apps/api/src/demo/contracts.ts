// The contracts of a small online shop. The demo's batches are generated to fit them.

export const INVENTORY = `dataset: inventory
description: Stock counts that the warehouse exports each night.
owner: logistics@example.com
sla: { ready_by: "08:00" }
monitors: { schema: block }

columns:
  sku: { required: true, unique: true, pattern: 'SKU-\\d{6}' }
  product: { required: true }
  warehouse: { required: true, values: [Rotterdam, Leipzig, Lyon] }
  on_hand: { type: integer, required: true, min: 0, max: 900 }
  unit_cost: { type: decimal, gt: 0, max: 250 }
`;

export const ORDERS = `dataset: orders
description: Yesterday's orders, from the shop's database.
owner: checkout@example.com
upstream: [customers]
sla: { ready_by: "08:00" }

columns:
  order_id: { required: true, unique: true }
  customer: { pii: true }
  product: {}
  amount: { type: decimal, required: true, min: 0 }
  status: { required: true, values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
  order_date: { type: date, required: true, format: yyyy-MM-dd }
`;

export const STRICTER_ORDERS = `${ORDERS.replace("unique: true }", "unique: true, pattern: 'ORD-\\d{6}' }")}
derive:
  vat: round(amount * 0.2, 2)

checks:
  - { name: fresh, freshness: order_date, max_age: 3d }
  - { name: few_blank_products, metric: null_rate(product), max: 5%, on_fail: warn }
`;

export const PAYMENTS = `dataset: payments
description: Settled payments, as the provider reports them.
owner: finance@example.com
upstream: [orders]
downstream: [cash_forecast]
sla: { ready_by: "08:00" }

columns:
  payment_id: { required: true, unique: true }
  paid_on: { type: date }
  payer: { may_be_absent: true }
  method: { required: true, values: [card, ach, wire, paypal] }
  qty: { type: integer, required: true, gt: 0 }
  unit_price: { type: decimal, required: true }
  line_total: { type: decimal, required: true }

checks:
  - { name: total_matches, expect: abs(line_total - qty * unit_price) <= 0.01 }
`;

export const INVOICES = `dataset: invoices
description: One invoice for each order of a registered customer.
owner: finance@example.com
upstream: [orders]
sla: { ready_by: "08:00" }

columns:
  order_id: { required: true, unique: keep_first }
  customer_id: { type: integer, required: true, references: customers.id }
  order_date: { type: date, required: true }
  status: { required: true, values: [paid, pending, refunded] }
  amount: { type: decimal, min: 0 }

checks:
  - { name: priced_when_paid, expect: amount is not null, where: status = 'paid' }
`;

export const SHIPMENTS = `dataset: shipments
description: Parcels handed to a carrier.
owner: logistics@example.com
upstream: [orders, inventory]
downstream: [delivery_tracker]
sla: { ready_by: "08:00" }

columns:
  shipment_id: { required: true, unique: true, pattern: 'SHP-\\d{8}' }
  shipped_on: { type: date, required: true }
  carrier: { required: true, values: [DHL, UPS, FedEx, DPD] }
  city: {}
  weight_kg: { type: decimal, gt: 0, max: 30 }
`;

export const TICKETS = `dataset: tickets
description: Messages to the help desk, as JSON Lines.
owner: support@example.com
upstream: [customers]
downstream: [support_dashboard]
max_quarantined: 10%
sla: { ready_by: "08:00" }

columns:
  id: { required: true }
  opened_on: { type: date }
  name: { pii: true }
  email: { required: true, format: email, pii: true }
  priority: { required: true, values: [high, medium, low] }
  body: { required: true, min_length: 10, on_fail: { min_length: warn } }
`;
