version: 2

models:
  - name: orders
    columns:
      - name: order_id
        data_tests: [unique, not_null]
      - name: qty
        data_tests:
          - dbt_utils.accepted_range:
              arguments: { min_value: 0, inclusive: false }
              config: { severity: warn }
          - is_whole_cases
