"""What both peers do around their checks: read the batch, parse its cells and write the two outputs."""

import argparse
from pathlib import Path

import polars as pl

COLUMNS = ["order_id", "ordered_on", "email", "product", "status", "qty", "unit_price", "line_total"]
NUMBERS = ["qty", "unit_price", "line_total"]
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
parser.add_argument("--german", action="store_true", help="dates as 31.01.2026, and decimal commas")
parser.add_argument("--nested", action="store_true", help="the numbers are in an object")
parser.add_argument("--readings", type=int, default=0, help="how many more columns of integers")
args = parser.parse_args()
READINGS = [f"reading_{index}" for index in range(args.readings)]
COLUMNS += READINGS
PARSED |= {name: pl.col(name).cast(pl.Int64, strict=False) for name in READINGS}
if args.german:
    PARSED["ordered_on"] = pl.col("ordered_on").str.to_date("%d.%m.%Y", strict=False)
    for name in NUMBERS[1:]:
        PARSED[name] = pl.col(name).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
is_json = args.source.suffix == ".jsonl"
is_parquet = args.source.suffix == ".parquet"
if is_parquet:
    del PARSED["ordered_on"]


def received() -> pl.LazyFrame:
    if is_parquet:
        return pl.scan_parquet(args.source, row_index_name="_row")
    if args.nested:
        schema = dict.fromkeys(COLUMNS[:5], pl.String) | {"line": pl.Struct(dict.fromkeys(NUMBERS, pl.String))}
        return pl.scan_ndjson(args.source, schema=schema, row_index_name="_row").unnest("line")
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
    if args.german:
        clean = clean.with_columns(**PARSED)
    if is_json:
        clean = clean.with_columns(PARSED[name] for name in NUMBERS)
        (clean.select(*COLUMNS[:5], line=pl.struct(NUMBERS)) if args.nested else clean).sink_ndjson(args.out / "clean.jsonl")
    elif is_parquet:
        clean.sink_parquet(args.out / "clean.parquet", compression="snappy")
    else:
        clean.sink_csv(args.out / "clean.csv")
    quarantine.select("_row", "_reasons", *COLUMNS).sink_csv(args.out / "quarantine.csv")
