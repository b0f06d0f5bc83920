"""The rules of orders.yaml as a Pandera model on Polars."""

import pandera.polars as pa
import polars as pl
from job import EMAIL, PARSED, READINGS, STATUSES, publish, received


class Orders(pa.DataFrameModel):
    order_id: str = pa.Field(unique=True)
    ordered_on: pl.Date
    email: str = pa.Field(str_matches=EMAIL)
    product: str
    status: str = pa.Field(isin=STATUSES)
    qty: int = pa.Field(gt=0)
    unit_price: float = pa.Field(gt=0)
    line_total: float

    @pa.dataframe_check
    def total_matches(cls, data: pa.PolarsData) -> pl.LazyFrame:
        gap = pl.col("line_total") - pl.col("qty") * pl.col("unit_price")
        return data.lazyframe.select((gap.abs() < 0.005).fill_null(True))


schema = Orders.to_schema().add_columns({name: pa.Column(int, pa.Check.ge(0)) for name in READINGS})
batch = received().collect()
reasons = pl.LazyFrame(schema={"_row": pl.UInt32, "_reasons": pl.String})
try:
    schema.validate(batch.drop("_row").with_columns(**PARSED), lazy=True)
except pa.errors.SchemaErrors as errors:
    reasons = (
        errors.failure_cases.lazy()
        .group_by(_row=pl.col("index").cast(pl.UInt32))
        .agg(_reasons=pl.format("{}.{}", pl.col("column").fill_null("row"), "check").str.join(";"))
    )

rows = batch.lazy()
publish(
    rows.join(reasons, on="_row", how="anti", maintain_order="left"),
    rows.join(reasons, on="_row", maintain_order="left"),
)
