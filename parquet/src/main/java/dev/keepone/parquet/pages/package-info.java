/**
 * Parquet's pages. Chosen rows are copied inside them with no value converted, so the schema, the metadata and every
 * value's bytes come out as they went in. Flat columns can also be decoded, and written anew.
 */
@NullMarked
package dev.keepone.parquet.pages;

import org.jspecify.annotations.NullMarked;
