"""Writes the Parquet files beside it, which have what DuckDB's writer never produces. Needs pyarrow."""

import decimal

import pyarrow as pa
import pyarrow.parquet as pq

rows = range(300)
table = pa.table(
    {
        "n": list(rows),
        "k": [n * 7 % 211 for n in rows],
        "text": [None if n % 5 == 0 else f"text {n % 97}" for n in rows],
        "flag": [None if n % 7 == 0 else n % 3 == 0 for n in rows],
        "tags": [None if n % 11 == 0 else [None if i == 2 else f"t{n + i}" for i in range(n % 5)] for n in rows],
        "at": pa.array([1_700_000_000_000_000_001 + n for n in rows], pa.timestamp("ns")),
        "huge": pa.array([decimal.Decimal(10**45 + n) for n in rows], pa.decimal256(50, 0)),
    }
)
table = table.cast(table.schema.set(0, pa.field("n", pa.int64(), nullable=False)))
small_pages = {"data_page_size": 200, "write_batch_size": 50, "dictionary_pagesize_limit": 500, "row_group_size": 250}
pq.write_table(table, "version-2-pages.parquet", data_page_version="2.0", write_page_checksum=True, **small_pages)
pq.write_table(table, "int96.parquet", use_deprecated_int96_timestamps=True, compression="gzip", **small_pages)
