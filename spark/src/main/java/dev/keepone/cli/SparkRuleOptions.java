package dev.keepone.cli;

import dev.keepone.core.RuleSyntax;
import dev.keepone.spark.Deduplicator;
import java.util.List;
import java.util.OptionalInt;

/** What Spark adds to a rule. */
final class SparkRuleOptions extends Options {
    final NullableOption<String> rowOrder = optional(
            String.class,
            "--row-order",
            "COLUMNS",
            160,
            "Columns that grow as rows arrive, and so say which row of a table came first.");

    final NullableOption<Integer> partitions = optional(
            Integer.class,
            "--partitions",
            "N",
            161,
            "The width of the shuffle by key. Default: a CDAP rule's numPartitions, else Spark's choice.");

    SparkRuleOptions(Options owner) {
        super(owner);
    }

    Deduplicator deduplicator(RuleOptions ruleOptions) {
        Deduplicator deduplicator = Deduplicator.of(ruleOptions.rule())
                .withRowOrder(rowOrder.get() == null ? List.of() : RuleSyntax.names(rowOrder.get()));
        OptionalInt width = partitions.get() == null ? ruleOptions.partitions : OptionalInt.of(partitions.get());
        return width.isEmpty() ? deduplicator : deduplicator.withPartitions(width.getAsInt());
    }
}
