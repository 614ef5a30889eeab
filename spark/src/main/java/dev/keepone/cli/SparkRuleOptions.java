package dev.keepone.cli;

import dev.keepone.core.RuleSyntax;
import dev.keepone.spark.Deduplicator;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What Spark adds to a rule. */
final class SparkRuleOptions {
    @Option(
            names = "--row-order",
            paramLabel = "COLUMNS",
            order = 160,
            description = "Columns that grow as rows arrive, and so say which row of a table came first.")
    @Nullable
    String rowOrder;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            order = 161,
            description = "The width of the shuffle by key. Default: a CDAP rule's numPartitions, else Spark's choice.")
    @Nullable
    Integer partitions;

    Deduplicator deduplicator(RuleOptions ruleOptions) {
        Deduplicator deduplicator = Deduplicator.of(ruleOptions.rule())
                .withRowOrder(rowOrder == null ? List.of() : RuleSyntax.names(rowOrder));
        OptionalInt width = partitions == null ? ruleOptions.partitions : OptionalInt.of(partitions);
        return width.isEmpty() ? deduplicator : deduplicator.withPartitions(width.getAsInt());
    }
}
