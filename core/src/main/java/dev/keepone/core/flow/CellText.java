package dev.keepone.core.flow;

import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.Dialect;
import java.util.Optional;

/** DuckDB's SQL for reading a field from a cell of a text file, and for writing it to one. */
public final class CellText {
    private static final Functions SQL = new Functions(Dialect.DUCKDB);

    private CellText() {}

    /** Is null for text that is no value of the type. */
    public static String read(String text, FieldType type, Optional<String> pattern) {
        Term cell = new Term(text, FieldType.CELL, false);
        Casts casts = new Casts(SQL);
        return switch (type.kind()) {
            case INTEGER -> new Numbers(SQL).parseInteger(cell, type).sql();
            case DATE, TIME, TIMESTAMP ->
                casts.to(casts.parse(cell, type, pattern), type).sql();
            case DECIMAL ->
                casts.to(cell, type.size() == 0 ? FieldType.parse("decimal") : type)
                        .sql();
            case TEXT, FLOAT, BINARY -> casts.to(cell, type).sql();
            case BOOLEAN, SCALAR, NESTED, OPAQUE, UNKNOWN -> text;
        };
    }

    public static String write(String value, FieldType type, Optional<String> pattern) {
        Term term = new Term(value, type, false);
        if (pattern.isPresent() && Casts.isTemporal(type)) {
            return new Dates(SQL)
                    .format(term, DateFormat.parse(pattern.get(), type.kind()))
                    .sql();
        }
        if (type.kind() == ColumnType.Kind.DECIMAL && type.size() == 0) {
            return "RTRIM(RTRIM(" + SQL.text(value) + ", '0'), '.')";
        }
        return type.isText() ? value : new Numbers(SQL).plainText(term).sql();
    }
}
