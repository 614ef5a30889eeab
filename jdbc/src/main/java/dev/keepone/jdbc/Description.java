package dev.keepone.jdbc;

import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Schema;
import dev.keepone.core.sql.TableName;

/** What it takes to write SQL for a table or view. Names are spelled as in the catalog. */
public record Description(Dialect dialect, TableName name, Schema schema) {}
