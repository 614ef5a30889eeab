package dev.keepone.benchmark;

import java.nio.file.Path;

/** A rule to apply to a file of orders. */
record TextJob(Rule rule, Orders orders, Path input) {
    enum Rule {
        LATEST,
        FIRST,
        WHOLE_ROW
    }

    boolean isJson() {
        return orders.shape() == Shape.JSON_LINES;
    }
}
