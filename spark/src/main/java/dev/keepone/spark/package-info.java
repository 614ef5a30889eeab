/** Rules and flows on Apache Spark. {@link dev.keepone.spark.Deduplicator} is the place to start. */
@NullMarked
package dev.keepone.spark;

import org.jspecify.annotations.NullMarked;
