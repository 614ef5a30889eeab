/** Runs a flow on files. The text engine's scanner reads the text, and DuckDB runs the flow's SQL. */
@NullMarked
package dev.keepone.flows;

import org.jspecify.annotations.NullMarked;
