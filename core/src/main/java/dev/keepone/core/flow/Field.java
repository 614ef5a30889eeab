package dev.keepone.core.flow;

import dev.keepone.core.sql.Column;
import dev.keepone.core.sql.Schema;
import java.util.List;

/** A column on a link. */
public record Field(String name, FieldType type, boolean nullable) {
    public static List<Field> of(Schema schema) {
        return schema.columns().stream()
                .map(column -> new Field(column.name(), FieldType.of(column.type()), column.nullable()))
                .toList();
    }

    public static Schema schema(List<Field> fields) {
        return Schema.of(fields.stream().map(Field::column).toList());
    }

    public Field named(String newName) {
        return new Field(newName, type, nullable);
    }

    Column column() {
        return new Column(name, type.column(), nullable);
    }
}
