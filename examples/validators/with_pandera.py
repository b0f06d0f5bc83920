"""Validates the `orders` scenario with Pandera. It needs `pip install 'pandera[pandas]'`.

rowgate grade --scenario orders --run 'python3 examples/validators/with_pandera.py {batch} {flagged}'
"""

import sys

import pandas as pd
import pandera.pandas as pa


def is_date(texts):
    return pd.to_datetime(texts, format="%Y-%m-%d", errors="coerce").notna()


schema = pa.DataFrameSchema(
    {
        "order_id": pa.Column(str, unique=True, report_duplicates="all"),
        "amount": pa.Column(float, pa.Check.ge(0)),
        "status": pa.Column(str, pa.Check.isin(["PENDING", "SHIPPED", "DELIVERED", "CANCELLED"])),
        "order_date": pa.Column(str, pa.Check(is_date)),
    }
)

batch, flagged = sys.argv[1:]

try:
    schema.validate(pd.read_csv(batch), lazy=True)
    failures = pd.DataFrame(columns=["index"])
except pa.errors.SchemaErrors as errors:
    failures = errors.failure_cases

# The `index` of a failure case is its row, so the table is graded as it is.
failures.to_csv(flagged)
