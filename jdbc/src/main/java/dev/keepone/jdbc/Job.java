package dev.keepone.jdbc;

import dev.keepone.core.Rule;
import dev.keepone.core.sql.TableName;
import java.util.Optional;

/**
 * A rule and the table that it reads.
 *
 * @param rowOrder a column that grows as rows arrive
 * @param enforce whether to add a unique index on the key to the table that is written
 * @param ordersAsText whether order columns of text sort as text even if they hold numbers or dates
 */
public record Job(
        TableName table,
        Rule rule,
        Optional<String> rowOrder,
        Strategy strategy,
        boolean enforce,
        boolean ordersAsText) {
    public static Job of(String table, Rule rule) {
        return new Job(TableName.parse(table), rule, Optional.empty(), Strategy.AUTO, false, false);
    }

    public Job withRowOrder(String column) {
        return new Job(table, rule, Optional.of(column), strategy, enforce, ordersAsText);
    }

    public Job using(Strategy other) {
        return new Job(table, rule, rowOrder, other, enforce, ordersAsText);
    }

    public Job enforcing() {
        return new Job(table, rule, rowOrder, strategy, true, ordersAsText);
    }

    public Job orderingAsText() {
        return new Job(table, rule, rowOrder, strategy, enforce, true);
    }
}
