"""Validates the `payments` scenario with Python's standard library.

rowgate grade --scenario payments --run 'python3 examples/validators/plain.py {batch} {flagged}'
"""

import csv
import sys
from collections import Counter
from decimal import Decimal

METHODS = {"card", "ach", "wire", "paypal"}
CENT = Decimal("0.01")


def is_valid(payment, times_seen):
    # In floating point, a total that is exactly one cent off can look further off than that.
    qty, price, total = (Decimal(payment[name]) for name in ("qty", "unit_price", "line_total"))
    return (
        payment["payment_id"] != ""
        and times_seen[payment["payment_id"]] == 1
        and qty > 0
        and payment["method"] in METHODS
        and abs(total - qty * price) <= CENT
    )


batch, flagged = sys.argv[1:]

with open(batch, newline="", encoding="utf-8") as file:
    payments = list(csv.DictReader(file))
times_seen = Counter(payment["payment_id"] for payment in payments)

with open(flagged, "w", encoding="utf-8") as file:
    print("row", file=file)
    for row, payment in enumerate(payments):
        if not is_valid(payment, times_seen):
            print(row, file=file)
