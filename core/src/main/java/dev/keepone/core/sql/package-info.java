/** Writes a rule as SQL. Embedded DuckDB, live databases and Spark all run what this package writes. */
@NullMarked
package dev.keepone.core.sql;

import org.jspecify.annotations.NullMarked;
