package dev.keepone.core.sql;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** An engine's SQL. All names and text from users reach SQL through {@link #name} and {@link #literal}. */
public enum Dialect {
    ANSI,
    DUCKDB,
    POSTGRES,
    MYSQL,
    MARIADB,
    SQLITE,
    SPARK,
    DATABRICKS,
    SNOWFLAKE,
    BIGQUERY,
    REDSHIFT,
    SQLSERVER,
    ORACLE,
    TRINO;

    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern UNSAFE_IN_COMMENT = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\\\]|\\$(?=[{(])");
    private static final Map<Dialect, Traits> TRAITS = new EnumMap<>(Dialect.class);

    static {
        for (Dialect dialect : values()) {
            TRAITS.put(dialect, DialectTraits.of(dialect));
        }
    }

    /** The dialect that a user names, by its own name or a common other one. */
    public static Dialect named(String name) {
        String typed = name.toLowerCase(Locale.ROOT).replaceAll("[ _-]", "");
        String id = switch (typed) {
            case "postgresql", "pg" -> "postgres";
            case "mssql", "tsql" -> "sqlserver";
            case "sqlite3" -> "sqlite";
            case "sparksql" -> "spark";
            default -> typed;
        };
        return Arrays.stream(values())
                .filter(dialect -> dialect.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new KeeponeException("There is no dialect " + Wording.quote(name) + ". Choose from "
                        + Arrays.stream(values()).map(Dialect::id).collect(joining(", ")) + "."));
    }

    /** Its name on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** A name as a person would type it: bare if it is plain, so that the engine may fold its case, else quoted. */
    public String name(String name) {
        boolean plain = PLAIN_NAME.matcher(name).matches()
                && !ReservedWords.contains(this, name)
                && !(name.startsWith("_") && !allowsLeadingUnderscore());
        return plain ? name : quoted(name);
    }

    /** A name as the catalog has it: also quoted if the engine would fold its case. */
    public String exactName(String name) {
        boolean folded = switch (traits().folding) {
            case NONE -> false;
            case LOWER -> !name.equals(name.toLowerCase(Locale.ROOT));
            case UPPER -> !name.equals(name.toUpperCase(Locale.ROOT));
            case UNCERTAIN -> true;
        };
        return folded ? quoted(name) : name(name);
    }

    public String quoted(String name) {
        return traits().quoting.name(name);
    }

    public String literal(String text) {
        return traits().quoting.text(text);
    }

    /** A one-line comment that no text can end early. */
    public String comment(String text) {
        return "-- " + UNSAFE_IN_COMMENT.matcher(text).replaceAll(" ");
    }

    /** What follows a table or subquery to give it an alias, with a space before it. */
    public String alias(String alias) {
        return " " + traits().aliasKeyword + alias;
    }

    /** A condition that holds if the two values are equal or both null. */
    public String nullSafeEquals(String left, String right) {
        return Template.fill(traits().nullSafeEquals, Map.of("a", left, "b", right));
    }

    /** The system columns that identify a stored row, if the engine has any. A user's column may hide one. */
    public List<String> rowId() {
        return traits().rowId;
    }

    /** Oracle has no such bare names, and MySQL reads {@code _latin1} and the like as character sets. */
    boolean allowsLeadingUnderscore() {
        return this != ORACLE && this != MYSQL && this != MARIADB;
    }

    Traits traits() {
        return Objects.requireNonNull(TRAITS.get(this));
    }
}
