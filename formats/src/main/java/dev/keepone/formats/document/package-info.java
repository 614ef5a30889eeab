/** YAML, JSON and TOML as one tree of plain data, in which every value knows its line. */
@NullMarked
package dev.keepone.formats.document;

import org.jspecify.annotations.NullMarked;
