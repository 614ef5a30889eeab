/**
 * Copies chosen rows from Parquet to Parquet inside their encoded pages. No value is converted, so the schema, the
 * metadata and every value's bytes come out as they went in.
 */
@NullMarked
package dev.keepone.parquet.pages;

import org.jspecify.annotations.NullMarked;
