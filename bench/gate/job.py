"""What both peers do around their checks: read the batch, parse its cells and write the two outputs."""

import argparse
from pathlib import Path

import polars as pl

COLUMNS = ["order_id", "ordered_on", "email", "product", "status", "qty", "unit_price", "line_total"]
STATUSES = ["paid", "pending", "shipped", "refunded"]
EMAIL = r"^[^\s@]+@[^\s@.]+(\.[^\s@.]+)+$"

# Cells are read as text: one bad cell must not stop the read, and quarantine keeps what was received.
# Prices are floats, which are faster than decimals and exact enough for this tolerance.
PARSED = {
    "ordered_on": pl.col("ordered_on").str.to_date("%Y-%m-%d", strict=False),
    "qty": pl.col("qty").cast(pl.Int64, strict=False),
    "unit_price": pl.col("unit_price").cast(pl.Float64, strict=False),
    "line_total": pl.col("line_total").cast(pl.Float64, strict=False),
}

parser = argparse.ArgumentParser()
parser.add_argument("source", type=Path)
parser.add_argument("out", type=Path)
parser.add_argument("--separator", default=",")
parser.add_argument("--rewrite", action="store_true", help="normalize and derive")
args = parser.parse_args()
is_json = args.source.suffix == ".jsonl"
is_parquet = args.source.suffix == ".parquet"
if is_parquet:
    del PARSED["ordered_on"]


def received() -> pl.LazyFrame:
    if is_parquet:
        return pl.scan_parquet(args.source, row_index_name="_row")
    if is_json:
        return pl.scan_ndjson(args.source, schema=dict.fromkeys(COLUMNS, pl.String), row_index_name="_row")
    return pl.scan_csv(args.source, separator=args.separator, infer_schema=False, row_index_name="_row")


def publish(clean: pl.LazyFrame, quarantine: pl.LazyFrame) -> None:
    args.out.mkdir()
    clean = clean.select(COLUMNS)
    if args.rewrite:
        clean = clean.with_columns(
            pl.col("email").str.to_lowercase(),
            pl.col("product").str.to_titlecase(),
            vat=(PARSED["line_total"] * 0.2).round(2),
        )
    if is_json:
        numbers = [PARSED[name] for name in ("qty", "unit_price", "line_total")]
        clean.with_columns(numbers).sink_ndjson(args.out / "clean.jsonl")
    elif is_parquet:
        clean.sink_parquet(args.out / "clean.parquet", compression="snappy")
    else:
        clean.sink_csv(args.out / "clean.csv")
    quarantine.select("_row", "_reasons", *COLUMNS).sink_csv(args.out / "quarantine.csv")
