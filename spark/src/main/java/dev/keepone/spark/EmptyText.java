package dev.keepone.spark;

import dev.keepone.core.Findings;
import dev.keepone.core.KeeponeException;
import dev.keepone.core.Rule;
import dev.keepone.core.Summary;
import dev.keepone.files.TextEngine;
import dev.keepone.files.TextSummary;
import dev.keepone.files.scan.Table;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The outcome of any rule on text without even a header, as a day with no data may leave: nothing. */
record EmptyText(Table table, Rule rule, String fileName) implements Origin.Verdict {
    private static final TextSummary NO_ROWS = new TextSummary(new Summary(0, 0, 0, 0, 0, 0));

    static TextEngine.Survey survey(Rule rule) {
        return new TextEngine.Survey(
                NO_ROWS,
                new Findings(
                        NO_ROWS.summary(),
                        OptionalLong.empty(),
                        List.of(),
                        rule.key().names(),
                        List.of()));
    }

    static KeeponeException lacksColumns(String fileName) {
        return new KeeponeException(
                fileName + " is empty, without even a header, so it has no columns for Parquet or a table.");
    }

    @Override
    public TextSummary counts() {
        return NO_ROWS;
    }

    @Override
    public Dataset<Row> rows(Origin.Side side) {
        throw lacksColumns(fileName);
    }

    @Override
    public TextParts.Writer text(Origin.Side side, String name) {
        return new TextParts.Writer() {
            @Override
            public List<TextParts.Part> writeParts(TextParts parts, boolean withHeaders) {
                return List.of();
            }

            @Override
            public void writeHeader(OutputStream out, boolean rowsFollow) {
                new TextForm(side, name, true).writer(table, rule, out).writeHeader(Optional.empty());
            }

            @Override
            public void endLine(OutputStream out) {}
        };
    }
}
