package dev.keepone.core.sql;

import dev.keepone.core.sql.Traits.Folding;
import dev.keepone.core.sql.Traits.NullOrder;
import dev.keepone.core.sql.Traits.Shape;
import java.util.List;

/** The table of how each engine's queries differ. */
final class DialectTraits {
    private static final List<Shape> TEXT = List.of(Shape.SHORT_TEXT, Shape.LONG_TEXT, Shape.COLLATED_TEXT);
    private static final List<Shape> COLLATED = List.of(Shape.COLLATED_TEXT);
    private static final List<Shape> FLOAT = List.of(Shape.FLOAT);
    private static final List<Shape> NESTED = List.of(Shape.NESTED);
    private static final List<Shape> OPAQUE = List.of(Shape.OPAQUE);
    private static final List<Shape> NESTED_OR_OPAQUE = List.of(Shape.NESTED, Shape.OPAQUE);
    private static final List<Shape> UNKNOWN = List.of(Shape.UNKNOWN);
    private static final String NOT_DISTINCT = "{a} IS NOT DISTINCT FROM {b}";

    private DialectTraits() {}

    static Traits of(Dialect dialect) {
        return switch (dialect) {
            case ANSI -> new Traits().quoting(Quoting.STANDARD, Folding.UNCERTAIN);
            case DUCKDB -> duckdb();
            case POSTGRES -> postgres();
            case MYSQL, MARIADB -> mysql();
            case SQLITE -> sqlite();
            case SPARK -> spark();
            case DATABRICKS -> spark().qualify();
            case SNOWFLAKE -> snowflake();
            case BIGQUERY -> bigquery();
            case REDSHIFT -> redshift();
            case SQLSERVER -> sqlserver();
            case ORACLE -> oracle();
            case TRINO -> trino();
        };
    }

    private static Traits duckdb() {
        return new Traits()
                .qualify()
                .starExcept("EXCLUDE")
                .nullSafeEquals(NOT_DISTINCT)
                // With one argument, TRIM removes every kind of Unicode space.
                .trimmedOrNull("NULLIF(TRIM({}, ' '), '')")
                .rowId("rowid")
                .compare(COLLATED, "ENCODE({})");
    }

    private static Traits postgres() {
        String exactText = "CAST({} AS text) COLLATE \"C\"";
        return new Traits()
                .quoting(Quoting.POSTGRES, Folding.LOWER)
                .nulls(NullOrder.HIGH)
                // IS NOT DISTINCT FROM allows no hash or merge join. Arrays hold nulls equal, and allow both.
                .nullSafeEquals("ARRAY[{a}] = ARRAY[{b}]")
                .asText("CAST({} AS text)")
                // A ctid repeats across partitions.
                .rowId("tableoid", "ctid")
                .looseOrder()
                .order(TEXT, "{} COLLATE \"C\"")
                .compare(COLLATED, exactText)
                .compare(NESTED_OR_OPAQUE, exactText);
    }

    private static Traits mysql() {
        // Even utf8mb4_bin ignores trailing spaces.
        String bytes = "CAST({} AS BINARY)";
        // A sort reads only the first max_sort_length bytes, so long keys with one prefix would interleave.
        String digest = "SHA2({}, 256)";
        return new Traits()
                .quoting(Quoting.MYSQL, Folding.NONE)
                .nulls(NullOrder.LOW)
                .noNullsClause()
                .nullSafeEquals("{a} <=> {b}")
                .asText("CAST({} AS CHAR)")
                .trimmedOrNull("CASE WHEN LENGTH(TRIM({})) > 0 THEN TRIM({}) END")
                .looseEquality()
                .looseOrder()
                .compare(TEXT, bytes)
                .order(NESTED_OR_OPAQUE, bytes)
                .equality(List.of(Shape.LONG_TEXT, Shape.COLLATED_TEXT, Shape.NESTED, Shape.OPAQUE), digest, bytes)
                .equality(UNKNOWN, digest, "{}");
    }

    private static Traits sqlite() {
        return new Traits()
                .quoting(Quoting.SQLITE, Folding.NONE)
                .nulls(NullOrder.LOW)
                .nullSafeEquals("{a} IS {b}")
                .asText("{}")
                // Without an extension, LOWER knows only ASCII. A bad JSON path is the one way to stop with a message.
                .lower("CASE WHEN LOWER(CHAR(201)) = CHAR(201) AND {} GLOB '*[' || CHAR(192, 45, 1114111) || ']*'"
                        + " THEN JSON_EXTRACT('0', 'keepone: this SQLite cannot ignore case beyond ASCII, in ' || {})"
                        + " ELSE LOWER({}) END")
                .rowId("_rowid_")
                .compare(TEXT, "{} COLLATE BINARY")
                .compare(UNKNOWN, "{} COLLATE BINARY");
    }

    private static Traits spark() {
        return new Traits()
                .quoting(Quoting.SPARK, Folding.NONE)
                .nulls(NullOrder.LOW)
                .starExcept("EXCEPT")
                .nullSafeEquals("{a} <=> {b}")
                .asText("CAST({} AS STRING)")
                // LOWER makes two characters of a dotted I, and a final sigma of a word's last. The casts drop a
                // collation.
                .lower(
                        "LOWER(REPLACE(REPLACE(CAST(CAST({} AS BINARY) AS STRING), '\\u0130', 'i'), '\\u03A3', '\\u03C3'))")
                .compare(COLLATED, "CAST({} AS BINARY)")
                // Maps and variants can be neither grouped nor sorted.
                .compare(
                        NESTED,
                        "CASE WHEN {} IS NOT NULL THEN TO_JSON(ARRAY({}), MAP('timestampFormat',"
                                + " 'yyyy-MM-dd HH:mm:ss.SSSSSSXXX', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')) END")
                .compare(OPAQUE);
    }

    private static Traits snowflake() {
        return new Traits()
                .quoting(Quoting.BACKSLASH_IN_TEXT, Folding.UPPER)
                .qualify()
                .starExcept("EXCLUDE")
                .nullSafeEquals(NOT_DISTINCT)
                .compare(COLLATED, "COLLATE({}, 'utf8')")
                .compare(OPAQUE);
    }

    private static Traits bigquery() {
        return new Traits()
                .quoting(Quoting.BIGQUERY, Folding.NONE)
                .nulls(NullOrder.LOW)
                .qualify()
                .starExcept("EXCEPT")
                .asText("CAST({} AS STRING)")
                .trimmedOrNull("NULLIF(TRIM({}, ' '), '')")
                .compare(COLLATED, "CAST({} AS BYTES)")
                // FLOAT64 cannot partition a window, and its NaN sorts below every number. Adding 0 turns -0 into 0.
                .equality(FLOAT, "CAST({} + 0 AS STRING)")
                .order(FLOAT, "IS_NAN({})", "{}")
                .compare(NESTED_OR_OPAQUE, "NULLIF(TO_JSON_STRING({}), 'null')");
    }

    private static Traits redshift() {
        // Comparisons ignore trailing spaces, so the length has to tell.
        return new Traits()
                .quoting(Quoting.BACKSLASH_IN_TEXT, Folding.LOWER)
                .nulls(NullOrder.HIGH)
                .qualify()
                .starExcept("EXCLUDE")
                .asText("CAST({} AS VARCHAR(MAX))")
                .looseEquality()
                .compare(TEXT, "{}", "OCTET_LENGTH({})")
                .compare(COLLATED, "COLLATE({}, 'case_sensitive')", "OCTET_LENGTH({})")
                .equality(UNKNOWN, "{}", "OCTET_LENGTH(CAST({} AS VARCHAR(MAX)))")
                .compare(NESTED, "JSON_SERIALIZE({})")
                .compare(OPAQUE);
    }

    private static Traits sqlserver() {
        // Every collation ignores trailing spaces, so the length has to tell. Another collation could change the code
        // page of a VARCHAR and turn characters into question marks, so the text becomes Unicode first.
        return new Traits()
                .quoting(Quoting.SQLSERVER, Folding.NONE)
                .nulls(NullOrder.LOW)
                .noNullsClause()
                .asText("CAST({} AS NVARCHAR(MAX))")
                .trimmedOrNull("NULLIF(LTRIM(RTRIM({})), '')")
                .looseEquality()
                .looseOrder()
                .compare(TEXT, "CAST({} AS NVARCHAR(MAX)) COLLATE Latin1_General_100_BIN2", "DATALENGTH({})")
                .equality(UNKNOWN, "{}", "CAST({} AS VARBINARY(MAX))")
                .compare(NESTED, "CAST({} AS NVARCHAR(MAX)) COLLATE Latin1_General_100_BIN2")
                .compare(OPAQUE);
    }

    private static Traits oracle() {
        String binary = "NLSSORT({}, 'NLS_SORT=BINARY')";
        return new Traits()
                .quoting(Quoting.ORACLE, Folding.UPPER)
                .nulls(NullOrder.HIGH)
                .noAsBeforeTableAlias()
                .asText("TO_CHAR({})")
                // The empty string is null.
                .trimmedOrNull("TRIM({})")
                .rowId("ROWID")
                .looseOrder()
                .order(TEXT, binary, "{}")
                .equality(COLLATED, binary, "{}")
                .compare(NESTED_OR_OPAQUE);
    }

    private static Traits trino() {
        return new Traits()
                .nulls(NullOrder.LAST)
                .nullSafeEquals(NOT_DISTINCT)
                // With one argument, TRIM removes every kind of white space.
                .trimmedOrNull("NULLIF(TRIM(BOTH ' ' FROM {}), '')")
                .order(NESTED, "JSON_FORMAT(CAST({} AS JSON))")
                .compare(OPAQUE);
    }
}
