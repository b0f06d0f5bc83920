version: 2
models:
  - name: orders
    columns:
      - name: order_id
        data_tests:
          - unique
      - name: amount
      - name: status
      - name: order_date
        data_type: date
      - name: product
        data_tests:
          - not_null
