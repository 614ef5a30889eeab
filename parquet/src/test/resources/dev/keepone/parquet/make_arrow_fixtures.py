"""Writes the files in arrow/, whose types only Arrow's metadata holds in full. Needs pyarrow and Polars."""

from pathlib import Path

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent / "arrow"
FOLDER.mkdir(exist_ok=True)


def write(name, values, **options):
    table = pa.table({"g": [1] * len(values), "k": values}, metadata={"source": name})
    pq.write_table(table, FOLDER / f"{name}.parquet", **options)


def write_polars(name, values, dtype):
    pl.DataFrame({"g": 1, "k": pl.Series(values, dtype=dtype)}).write_parquet(FOLDER / f"{name}.parquet")


write("millis", pa.array([1000], pa.duration("ms")))
write("more-millis", pa.array([1000, 5], pa.duration("ms")))
write("micros", pa.array([1000], pa.duration("us")))
write("integers", pa.array([1000]))
write("nulls", pa.nulls(1))
write("list-of-millis", pa.array([[1000]], pa.list_(pa.duration("ms"))))
write("list-of-micros", pa.array([[1000]], pa.list_(pa.duration("us"))))
write("pairs", pa.array([[1, 2]], pa.list_(pa.int64(), 2)))
write("triples", pa.array([[1, 2, 3]], pa.list_(pa.int64(), 3)))
write("utc-nanos", pa.array([1, 2], pa.time64("ns")), write_time_adjusted_to_utc=True)
write_polars("enum-ab", ["a", "b"], pl.Enum(["a", "b"]))
write_polars("enum-ac", ["a", "c"], pl.Enum(["a", "c"]))
write_polars("int128", [256, -1, 256], pl.Int128)
