package dev.keepone.core.sql;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Where an engine's queries differ from standard SQL. In a template, {@code {}} stands for a value. Filled in once, by
 * {@link Dialect}.
 */
final class Traits {
    Quoting quoting = Quoting.STANDARD;
    Folding folding = Folding.NONE;
    NullOrder nullOrder = NullOrder.UNCERTAIN;
    boolean nullsClause = true;
    boolean qualify;
    boolean looseEquality;
    boolean looseOrder;
    String starExcept = "";
    String aliasKeyword = "AS ";
    String nullSafeEquals = "({a} = {b} OR {a} IS NULL AND {b} IS NULL)";
    String asText = "CAST({} AS VARCHAR)";
    String lower = "LOWER({})";
    String trimmedOrNull = "NULLIF(TRIM({}), '')";
    List<String> rowId = List.of();
    final Map<Shape, List<String>> equality = new EnumMap<>(Shape.class);
    final Map<Shape, List<String>> order = new EnumMap<>(Shape.class);

    /** What an engine does to a bare name, if a quoted one keeps its case. */
    enum Folding {
        NONE,
        LOWER,
        UPPER,
        UNCERTAIN
    }

    /** Where nulls sort when a term does not say. */
    enum NullOrder {
        LOW,
        HIGH,
        LAST,
        /** Left to the implementation or to a setting. */
        UNCERTAIN
    }

    /** The groups of types that some engine compares in its own way. */
    enum Shape {
        PLAIN,
        SHORT_TEXT,
        LONG_TEXT,
        COLLATED_TEXT,
        FLOAT,
        NESTED,
        OPAQUE,
        UNKNOWN;

        static Shape of(ColumnType type) {
            return switch (type.kind()) {
                case TEXT -> {
                    if (type.collated()) {
                        yield COLLATED_TEXT;
                    }
                    yield type.isShort() ? SHORT_TEXT : LONG_TEXT;
                }
                case FLOAT -> FLOAT;
                case NESTED -> NESTED;
                case OPAQUE -> OPAQUE;
                case UNKNOWN -> UNKNOWN;
                case INTEGER, DECIMAL, BOOLEAN, DATE, TIME, TIMESTAMP, BINARY, SCALAR -> PLAIN;
            };
        }
    }

    Traits quoting(Quoting style, Folding bareNames) {
        quoting = style;
        folding = bareNames;
        return this;
    }

    Traits nulls(NullOrder byDefault) {
        nullOrder = byDefault;
        return this;
    }

    Traits noNullsClause() {
        nullsClause = false;
        return this;
    }

    Traits qualify() {
        qualify = true;
        return this;
    }

    /** By default, different strings can be equal. */
    Traits looseEquality() {
        looseEquality = true;
        return this;
    }

    /** By default, text is not in code point order. */
    Traits looseOrder() {
        looseOrder = true;
        return this;
    }

    Traits starExcept(String keyword) {
        starExcept = keyword;
        return this;
    }

    Traits noAsBeforeTableAlias() {
        aliasKeyword = "";
        return this;
    }

    Traits nullSafeEquals(String template) {
        nullSafeEquals = template;
        return this;
    }

    Traits asText(String template) {
        asText = template;
        return this;
    }

    Traits lower(String template) {
        lower = template;
        return this;
    }

    Traits trimmedOrNull(String template) {
        trimmedOrNull = template;
        return this;
    }

    /** The system columns that together identify a stored row. */
    Traits rowId(String... columns) {
        rowId = List.of(columns);
        return this;
    }

    /** The terms that are all equal only for the same value. None means that the engine cannot tell. */
    Traits equality(List<Shape> shapes, String... terms) {
        shapes.forEach(shape -> equality.put(shape, List.of(terms)));
        return this;
    }

    /** The terms that sort values as keepone does. None means that the engine cannot. */
    Traits order(List<Shape> shapes, String... terms) {
        shapes.forEach(shape -> order.put(shape, List.of(terms)));
        return this;
    }

    Traits compare(List<Shape> shapes, String... terms) {
        return equality(shapes, terms).order(shapes, terms);
    }
}
