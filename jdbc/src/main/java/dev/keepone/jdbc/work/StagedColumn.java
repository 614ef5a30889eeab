package dev.keepone.jdbc.work;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Dialect;
import dev.keepone.jdbc.engine.Engine;
import dev.keepone.jdbc.engine.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A column of a staging table, on its way to the type of a column of the target. */
record StagedColumn(Engine engine, Table source, Column from, Column to) {
    private static final Set<Kind> NUMBERS = EnumSet.of(Kind.INTEGER, Kind.DECIMAL, Kind.FLOAT);
    private static final Set<Kind> DAYS = EnumSet.of(Kind.DATE, Kind.TIMESTAMP);

    /** The value to insert. PostgreSQL reads text as another type only when told to. */
    String converted() {
        // A cast to a bit string or to an array of short text would cut it without a word.
        boolean casts = engine.dialect() == Dialect.POSTGRES
                && isText()
                && to.type().kind() != Kind.TEXT
                && !to.type().declared().matches("(bit|char).*");
        // The catalog spells the type as SQL, quoted where it must be.
        return casts ? cast(to.type().declared()) : value();
    }

    /** MySQL would read 31/01/24 as a day in 2031, and PostgreSQL would drop an offset that the column cannot hold. */
    void requireUnambiguous() {
        if (!isText() || !DAYS.contains(to.type().kind())) {
            return;
        }
        refuse("{} NOT LIKE '____-__-__%'", "dates written as 2024-01-31");
        if (!hasZone()) {
            refuse(
                    "({} LIKE '%:%+%' OR {} LIKE '%:%-%') AND {} NOT LIKE '%+00' AND {} NOT LIKE '%+00:00'",
                    "times without an offset");
        }
    }

    private void refuse(String condition, String wanted) {
        List<String> found = engine.session()
                .texts("SELECT " + value() + " FROM " + engine.sql(source) + " WHERE "
                        + condition.replace("{}", value()) + " LIMIT 1");
        if (!found.isEmpty()) {
            throw new KeeponeException("The column " + quote(from.name()) + " of " + source.label() + " has "
                    + quote(found.getFirst()) + ", and the target takes " + wanted + ". Convert it first.");
        }
    }

    /** The value with all its digits, in a type that compares with the target's, if the conversion could round it. */
    Optional<String> unrounded() {
        Kind kind = to.type().kind();
        if (from.type().equals(to.type()) || engine.dialect() == Dialect.SQLITE) {
            return Optional.empty();
        }
        if (isText() && DAYS.contains(kind)) {
            return Optional.of(cast(hasZone() ? "TIMESTAMPTZ" : isMySql() ? "DATETIME(6)" : "TIMESTAMP"));
        }
        List<Kind> kinds = List.of(from.type().kind(), kind);
        boolean related = NUMBERS.containsAll(kinds)
                || DAYS.containsAll(kinds)
                || Set.of(Kind.TIME).containsAll(kinds);
        return related ? Optional.of(value()) : Optional.empty();
    }

    /**
     * A query for the values, as text, that have a point, an exponent or more than so many characters. It is absent
     * where SQL can tell what is rounded. It cannot for text, which no type holds in full, or on the way to a float,
     * since it compares with one by rounding first.
     */
    Optional<String> longSpellings(int characters) {
        Kind kind = from.type().kind();
        boolean escapesSql = isText()
                || (kind != Kind.FLOAT && (to.type().kind() == Kind.FLOAT || engine.dialect() == Dialect.SQLITE));
        if (from.type().equals(to.type()) || !escapesSql) {
            return Optional.empty();
        }
        return Optional.of("SELECT " + spelled() + " FROM " + engine.sql(source) + " WHERE "
                + "{} LIKE '%.%' OR LOWER({}) LIKE '%e%' OR LENGTH({}) > ".replace("{}", spelled())
                + characters);
    }

    private String spelled() {
        return cast(isMySql() ? "CHAR" : "TEXT");
    }

    private boolean isMySql() {
        return engine.dialect() == Dialect.MYSQL || engine.dialect() == Dialect.MARIADB;
    }

    private boolean isText() {
        return from.type().kind() == Kind.TEXT;
    }

    private boolean hasZone() {
        return to.type().declared().toLowerCase(Locale.ROOT).contains("with time zone");
    }

    private String cast(String type) {
        return "CAST(" + value() + " AS " + type + ")";
    }

    private String value() {
        return engine.column("", from.name());
    }
}
