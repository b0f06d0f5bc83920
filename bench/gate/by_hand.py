"""The rules of orders.yaml as Polars expressions, with no validation library."""

import polars as pl
from job import COLUMNS, EMAIL, PARSED, READINGS, STATUSES, publish, received

cell = {name: PARSED.get(name, pl.col(name)) for name in COLUMNS}
holds = {f"{name}.present": value.is_not_null() for name, value in cell.items()} | {
    "order_id.unique": cell["order_id"].is_unique(),
    "email.format": cell["email"].str.contains(EMAIL),
    "status.values": cell["status"].is_in(STATUSES),
    "qty.gt": cell["qty"] > 0,
    "unit_price.gt": cell["unit_price"] > 0,
    "total_matches": (cell["line_total"] - cell["qty"] * cell["unit_price"]).abs() < 0.005,
}
holds |= {f"{name}.min": cell[name] >= 0 for name in READINGS}

judged = received().with_columns(test.fill_null(True).alias(rule) for rule, test in holds.items()).collect().lazy()
passes = pl.all_horizontal(list(holds))
reasons = pl.concat_list(pl.when(~pl.col(rule)).then(pl.lit(rule)) for rule in holds).list.join(";")
publish(judged.filter(passes), judged.filter(~passes).with_columns(_reasons=reasons))
