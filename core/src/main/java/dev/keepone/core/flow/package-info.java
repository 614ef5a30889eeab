/**
 * A job of several stages, and its SQL. A {@link dev.keepone.core.flow.Flow} says what each stage does, a
 * {@link dev.keepone.core.flow.Plan} works out every link's columns and row order, and
 * {@link dev.keepone.core.flow.FlowSql} writes the queries.
 */
@NullMarked
package dev.keepone.core.flow;

import org.jspecify.annotations.NullMarked;
