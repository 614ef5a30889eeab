package dev.keepone.conformance;

import static java.util.stream.Collectors.joining;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType.Kind;
import dev.keepone.core.sql.Dialect;
import dev.keepone.core.sql.Relation;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;

/** One session of an engine that runs SQL. */
public interface SqlEngine {
    /** A query's column names and rows. A null is the empty string. */
    record Result(List<String> columns, List<List<String>> rows) {}

    Dialect dialect();

    void execute(String statement) throws Exception;

    Result query(String query) throws Exception;

    /** The engine's name for a sample's type. Text should get the engine's default collation, or a looser one. */
    default String typeName(Column column) {
        return switch (column.type().declared()) {
            case "integer" -> "BIGINT";
            case "decimal" -> "DECIMAL(12, 2)";
            case "double" -> "DOUBLE PRECISION";
            case "timestamp" -> dialect() == Dialect.MYSQL || dialect() == Dialect.MARIADB ? "DATETIME" : "TIMESTAMP";
            default -> "TEXT";
        };
    }

    /** Stores the sample as a table, in place of any of that name. The rows go in last first. */
    default Relation load(String table, Sample sample) throws Exception {
        List<Column> columns = sample.schema().columns();
        execute("DROP TABLE IF EXISTS " + table);
        execute("CREATE TABLE " + table
                + columns.stream()
                        .map(column -> dialect().quoted(column.name()) + " " + typeName(column))
                        .collect(joining(", ", " (", ")")));
        List<String> rows = new ArrayList<>();
        for (List<String> row : sample.rows()) {
            List<String> literals = new ArrayList<>();
            for (String cell : row) {
                literals.add(literal(columns.get(literals.size()), cell));
            }
            rows.add(0, "(" + String.join(", ", literals) + ")");
        }
        if (!rows.isEmpty()) {
            execute("INSERT INTO " + table + " VALUES " + String.join(", ", rows));
        }
        return Relation.table(dialect(), TableName.parse(table)).withSchema(sample.schema());
    }

    default String literal(Column column, String cell) {
        if (cell.isEmpty()) {
            return "NULL";
        }
        Kind kind = column.type().kind();
        if (kind == Kind.TEXT || (kind == Kind.TIMESTAMP && dialect() == Dialect.SQLITE)) {
            return dialect().literal(cell);
        }
        if (kind == Kind.TIMESTAMP || cell.equals("NaN")) {
            return "CAST(" + dialect().literal(cell) + " AS " + typeName(column) + ")";
        }
        return cell;
    }
}
