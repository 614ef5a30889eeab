package dev.keepone.core.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keepone.core.KeeponeException;
import dev.keepone.core.Wording;
import java.util.HexFormat;

/** How an engine quotes names and text. */
enum Quoting {
    STANDARD,
    POSTGRES,
    MYSQL,
    SQLITE,
    SPARK,
    /** Snowflake and Redshift. */
    BACKSLASH_IN_TEXT,
    BIGQUERY,
    SQLSERVER,
    ORACLE;

    String name(String name) {
        if (name.isEmpty()) {
            throw new KeeponeException("SQL cannot name a column or table whose name is empty. Give it a name.");
        }
        refuse(name, "\0", "no engine accepts a NUL character in a name");
        return switch (this) {
            case STANDARD, POSTGRES, BACKSLASH_IN_TEXT -> doubled(name, "\"");
            // SQLite takes a misspelt name in double quotes for a string, which would make all rows one group.
            case MYSQL, SQLITE -> doubled(name, "`");
            case SPARK -> {
                refuse(name, "${", "Spark substitutes variables even inside quotes");
                yield doubled(name, "`");
            }
            case BIGQUERY -> escaped(name, "`");
            case SQLSERVER -> {
                refuse(name, "$(", "sqlcmd substitutes variables even inside quotes");
                refuseLineBreaks(name);
                yield "[" + name.replace("]", "]]") + "]";
            }
            case ORACLE -> {
                refuse(name, "\"", "Oracle has no way to write a double quote in a name");
                refuseLineBreaks(name);
                yield '"' + name + '"';
            }
        };
    }

    String text(String text) {
        refuse(text, "\0", "not every engine can hold a NUL character in a literal");
        String standard = doubled(text, "'");
        return switch (this) {
            case STANDARD, SQLITE, ORACLE -> standard;
            // In these two a setting decides what a backslash means, so use a form that it does not touch.
            case POSTGRES -> text.contains("\\") ? "E" + standard.replace("\\", "\\\\") : standard;
            case MYSQL ->
                text.contains("\\") ? "_utf8mb4 X'" + HexFormat.of().formatHex(text.getBytes(UTF_8)) + "'" : standard;
            case BACKSLASH_IN_TEXT -> standard.replace("\\", "\\\\");
            case SPARK -> escaped(text, "'").replace("${", "$\\u007B");
            case BIGQUERY -> escaped(text, "'");
            case SQLSERVER -> "N" + standard;
        };
    }

    private static String doubled(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }

    private static String escaped(String text, String quote) {
        return quote
                + text.replace("\\", "\\\\")
                        .replace(quote, "\\" + quote)
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + quote;
    }

    private static void refuseLineBreaks(String name) {
        String reason = "this engine's clients can end a statement at a line break, even inside quotes";
        refuse(name, "\n", reason);
        refuse(name, "\r", reason);
    }

    private static void refuse(String text, String part, String reason) {
        if (text.contains(part)) {
            throw new KeeponeException("Cannot write " + Wording.quote(text) + " in SQL: " + reason + ".");
        }
    }
}
