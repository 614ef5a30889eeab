package dev.keepone.jdbc.work;

import static dev.keepone.core.sql.RuleTerms.BARE;
import static java.util.stream.Collectors.joining;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.RuleTerms;
import dev.keepone.core.sql.Schema;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Step;
import dev.keepone.jdbc.engine.Table;
import java.util.List;
import java.util.Optional;

/**
 * A temporary copy of rows with unique keys, made so that joining it to a large table costs no more than it must: an
 * index lookup for each row, or else one scan of the table. Its alias is {@code src}, and the table's is {@code tgt}.
 */
final class KeyedRows {
    private final Target target;
    private final String name;
    private final Step creating;
    private final String sameKey;

    /** Takes a table, which is read now, and a query over it that gives the rows. Both have the key's columns. */
    KeyedRows(Target target, String tableName, String source, String query) {
        this.target = target;
        Engine engine = target.engine();
        this.name = engine.temporary(target.table(), tableName);
        RuleTerms terms = withoutAbsentNulls(source);
        String digestName = terms.helper("digest");
        Optional<String> digest = isIndexed(target) ? Optional.empty() : engine.keyDigest(terms, "src");
        List<String> probed = engine.keyDigest(terms, "src").isPresent()
                ? digest.stream().map(_ -> digestName).toList()
                : terms.partition(BARE);
        this.creating = Step.of(
                "Store one row for each key.",
                engine.createTemporary(
                        name,
                        "SELECT src.*, ROW_NUMBER() OVER () AS " + rowNumber()
                                + digest.map(sql -> ", " + sql + " AS " + digestName)
                                        .orElse("") + "\nFROM (\n" + query + "\n) AS src",
                        probed));
        this.sameKey = terms.sameKey("tgt", "src")
                + digest.flatMap(_ -> engine.keyDigest(terms, "tgt"))
                        .map(sql -> " AND src." + digestName + " = " + sql)
                        .orElse("");
    }

    /** A null-safe comparison may keep an index from being used, so it is spent only on columns that hold a null. */
    private RuleTerms withoutAbsentNulls(String source) {
        List<String> key = target.keyNames();
        long[] nulls = target.session()
                .run(key.stream()
                        .map(column -> "COUNT(*) - COUNT(" + target.engine().column("", column) + ")")
                        .collect(joining(", ", "SELECT ", " FROM " + source)));
        List<Column> columns = target.terms().columns().stream()
                .map(column -> key.contains(column.name()) && nulls[key.indexOf(column.name())] == 0
                        ? column.notNull()
                        : column)
                .toList();
        return new RuleTerms(target.rule(), target.terms().relation().withSchema(Schema.of(columns)));
    }

    /** Whether an index finds a key's rows without reading others. */
    static boolean isIndexed(Target target) {
        List<String> key = target.keyNames();
        boolean comparedAsStored = target.terms().keyColumns().stream()
                .map(column -> column.type().kind())
                .noneMatch(kind -> kind == ColumnType.Kind.NESTED || kind == ColumnType.Kind.OPAQUE);
        return comparedAsStored
                && target.table().indexes().stream().anyMatch(index -> {
                    List<String> leading = index.columns()
                            .subList(0, Math.min(key.size(), index.columns().size()));
                    return (index.unique() || leading.size() == key.size())
                            && Enforcement.isWithinKey(new Table.Index(index.name(), index.unique(), leading), target);
                });
    }

    String name() {
        return name;
    }

    /** The column that numbers the rows. */
    String rowNumber() {
        return target.terms().helper("number");
    }

    Step creating() {
        return creating;
    }

    String sameKey() {
        return sameKey;
    }

    /** What follows FROM to pair each of these rows with the table's rows of its key. */
    String joined() {
        return name + " AS src JOIN " + target.sql() + " AS tgt ON " + sameKey;
    }
}
