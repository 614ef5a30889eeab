package dev.keepone.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keepone.cli.RuleArguments;
import dev.keepone.core.sql.TableName;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("iceberg")
class FloatMergeTest {
    private final SparkSession spark = LocalSpark.session();

    @Test
    void aKeyThatWouldRoundToAnotherStopsTheMerge() {
        TableName table = TableName.parse("lake.shop.readings");
        spark.sql("CREATE TABLE lake.shop.readings (k FLOAT, v INT, note FLOAT) USING iceberg");
        spark.sql("INSERT INTO lake.shop.readings VALUES (16777216, 1, 0)");
        Deduplicator rule = RuleArguments.deduplicator(List.of("-k", "k", "--max", "v"));
        String batch = "SELECT %s AS k, 2 AS v, 0.123456789D AS note";

        for (String key : List.of("'16777217'", "16777217L", "16777216.5D", "1.00000001E30D")) {
            assertThatThrownBy(() -> rule.merge(spark.sql(batch.formatted(key)), table, Merge.Mode.APPLY))
                    .as(key)
                    .hasMessageContaining("in the column \"k\", which the table's type FLOAT cannot hold.");
        }
        for (String key : List.of("'0.1'", "0.5D", "4294967296L")) {
            rule.merge(spark.sql(batch.formatted(key)), table, Merge.Mode.APPLY);
        }
        assertThat(LocalSpark.lines(spark.sql("SELECT CAST(k AS BIGINT), v FROM lake.shop.readings")))
                .containsExactlyInAnyOrder("16777216|1", "0|2", "0|2", "4294967296|2");
    }
}
