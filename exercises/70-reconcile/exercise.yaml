title: Two sources, one story
idea: Two sources agree only if they have the same keys, as often, with the same amounts. Equal totals are not enough.
hints:
  - Submit the starter, and read which days it lets through. No rule about one order can see those, as every order is valid.
  - A `reconcile` check names a table from `with`. With nothing more, it compares only how many rows the two have.
  - "`sum` lists the columns to add up, and `key` those that identify a row, so that the sums are compared for each. Both tables call them the same here. The check blocks unless it is told not to."
task:
  type: verdicts
  scenario: shop
  days:
    - story: The two sides agree
      with: { not_priced_yet: [3, 10] }
      expect: passed
      lesson: A check that stops good days gets turned off. An amount that both sides lack is no difference.
    - story: The export repeats a few orders
      with: { copy: [2, 5] }
      expect: quarantined
      lesson: Reconcile what will be published. Once the later copies are set aside, the two sides agree.
    - story: An order was never charged
      with: { not_charged: 1 }
      expect: blocked
      lesson: Compare with the other source, and block the batch when they differ. No row is at fault, so there is none to set aside.
    - story: A card was charged twice
      with: { charged_twice: 1 }
      expect: blocked
      lesson: Count the keys. That an order has a charge does not show that it has only one.
    - story: The provider has a charge for no order
      with: { stray_charge: 1 }
      expect: blocked
      lesson: Look from both sides. Looking up each order never finds what only the provider has.
    - story: One order was not charged, and another was charged twice
      with: { not_charged: 1, charged_twice: 1 }
      expect: blocked
      lesson: Equal counts are not enough, as one error can hide another.
    - story: A charge is for the wrong amount
      with: { wrong_charge: 1 }
      expect: blocked
      lesson: Compare the amounts. The same keys can be on both sides with different money.
    - story: A charge is filed under the wrong order
      with: { misfiled_charge: 1 }
      expect: blocked
      lesson: Compare key by key. The counts and the totals can both be equal while the rows are not.
