title: A change that breaks someone
idea: A contract binds both sides. Loosening it can break a consumer, and tightening it can reject a producer's good data.
hints:
  - Save the published contract as `published.yaml`, and run `rowgate diff published.yaml contract.yaml`. It sorts the changes by whom they can hurt.
  - Three changes let rows through that consumers were promised never to see. One of them keeps its rule, and only changes what the rule does.
  - "A rule with `on_fail: warn` publishes the row, so it promises nothing. A column without its `type` is text. And `product` was never required."
task:
  type: rows
  scenario: orders
  min_f1: 1
  lessons:
    duplicate: A rule that only warns is no promise. Consumers that join on the id would count an order twice.
    negative_amount: A wider range breaks consumers, who wrote their code for the narrow one.
    bad_date: A new type breaks consumers. Text lets through days that no calendar has.
    no_product: A stricter rule breaks no consumer, but it rejects data that passed before.
    zero_amount: Restore the promise as it was. A stricter one rejects data that passed before.
