version: 2
models:
  - name: orders
    columns:
      - name: order_id
        data_tests:
          - not_null
          - unique
      - name: amount
        data_tests:
          - dbt_utils.accepted_range:
              arguments: { min_value: 0, inclusive: false }
      - name: status
        data_tests:
          - accepted_values:
              arguments: { values: [PENDING, SHIPPED, DELIVERED, CANCELLED] }
      - name: order_date
        data_type: date
      - name: product
        data_tests:
          - not_null:
              config: { severity: warn }
