/** Applies rules to Parquet. DuckDB runs the generated SQL on the key and order columns to find the losers. */
@NullMarked
package dev.keepone.parquet;

import org.jspecify.annotations.NullMarked;
