package dev.keepone.jdbc.engine;

import static dev.keepone.core.Wording.quote;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.core.sql.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table or view, as its catalog describes it.
 *
 * @param name with its schema, and spelled exactly
 * @param primaryKey empty unless it tells every row from every other
 */
public record Table(TableName name, Kind kind, List<Field> fields, List<String> primaryKey, List<Index> indexes) {
    /** What sort of relation it is. */
    public enum Kind {
        PLAIN,
        PARTITIONED,
        WITHOUT_ROWID,
        /** A view, or a foreign or virtual table: it can only be read. */
        VIEW
    }

    /** What the database does to a column by itself. */
    public enum Role {
        PLAIN,
        GENERATED,
        /** Takes a given value on insert, but never on update. */
        IDENTITY,
        /** Set to the time of each update that does not assign it. */
        STAMPED
    }

    /** A column and its role. */
    public record Field(Column column, Role role) {
        public String name() {
            return column.name();
        }
    }

    /**
     * An index.
     *
     * @param columns empty if it is partial, invalid or has an expression
     */
    public record Index(String name, boolean unique, List<String> columns) {}

    public Table {
        fields = List.copyOf(fields);
        primaryKey = List.copyOf(primaryKey);
        indexes = List.copyOf(indexes);
    }

    /** As {@code equals}, whose first use on these records would take a tenth of a short run. */
    public boolean isDefinedAs(Table other) {
        return definition().equals(other.definition());
    }

    private List<Object> definition() {
        List<Object> facts = new ArrayList<>(List.of(place(), name.table(), kind, primaryKey));
        for (Field field : fields) {
            ColumnType type = field.column.type();
            facts.add(List.of(
                    field.name(), type.kind(), type.declared(), type.collated(), field.column.nullable(), field.role));
        }
        indexes.forEach(index -> facts.add(List.of(index.name, index.unique, index.columns)));
        return facts;
    }

    public String label() {
        return quote(name.toString());
    }

    public List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public Field field(String column) {
        return fields.get(names().indexOf(column));
    }

    /** The columns that an INSERT can fill. */
    public List<String> insertable() {
        return fields.stream()
                .filter(field -> field.role() != Role.GENERATED)
                .map(Field::name)
                .toList();
    }

    /** The schema's name, after any catalog's. */
    public List<String> place() {
        return placeOf(name);
    }

    public static List<String> placeOf(TableName name) {
        return name.parts().stream()
                .limit(name.parts().size() - 1)
                .map(TableName.Part::name)
                .toList();
    }

    /** The name of a table in the same schema. */
    public TableName sibling(String table) {
        return in(place(), table);
    }

    public static TableName in(List<String> place, String table) {
        return TableName.exact(Stream.concat(place.stream(), Stream.of(table)).toList());
    }
}
