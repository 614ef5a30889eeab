package dev.keepone.flows;

import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.flow.FlowSql;
import dev.keepone.core.flow.Inlet;
import dev.keepone.core.sql.ColumnType;
import dev.keepone.files.io.Bytes;
import dev.keepone.files.io.Destination;
import dev.keepone.files.io.Output;
import dev.keepone.files.scan.Table;
import dev.keepone.parquet.Export;
import dev.keepone.parquet.TypedRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parquet or JSON Lines, whose own columns and types take the place of the job's. */
final class TypedFeed implements Feed {
    private final Workshop workshop;
    private final String table;
    private final boolean isJson;
    private final List<Field> fields = new ArrayList<>();

    TypedFeed(TypedRows rows, boolean isJson, Inlet inlet, Workshop workshop) {
        this.workshop = workshop;
        this.isJson = isJson;
        this.table = workshop.newName();
        List<String> items = new ArrayList<>(List.of(rows.position() + " AS " + Staging.POSITION));
        for (Export.Value value : rows.values()) {
            items.add(value.sql() + " AS c" + fields.size());
            fields.add(new Field(value.name(), typeOf(value, inlet), true));
        }
        workshop.duckDb.execute(
                "CREATE TABLE " + table + " AS SELECT " + String.join(", ", items) + " FROM " + rows.from());
    }

    private FieldType typeOf(Export.Value value, Inlet inlet) {
        ColumnType type = ColumnType.parse(value.type());
        if (value.type().equals("VARCHAR")) {
            // JSON has no dates, so unless the job says otherwise its strings are as untyped as a CSV file's cells.
            boolean declaredAsText = inlet.fields().stream()
                    .anyMatch(field -> field.name().equalsIgnoreCase(value.name())
                            && field.type().isText());
            return isJson && !declaredAsText ? FieldType.CELL : FieldType.STRING;
        }
        // Nothing declares how many digits a JSON number has, so its text is not padded to them.
        return isJson && type.kind() == ColumnType.Kind.DECIMAL ? new FieldType(type, 0, 0) : FieldType.of(type);
    }

    static TypedFeed ofJson(Table json, Inlet inlet, Workshop workshop) {
        Path file = workshop.folder.resolve(workshop.newName());
        Bytes lines = new Bytes();
        try (Output output = Output.open(new Destination.File(file))) {
            Staging.scan(json, workshop.engine.progress(), rows -> {
                lines.clear();
                for (int row = 0; row < rows.count(); row++) {
                    lines.add(rows.bytes(), rows.start(row), rows.contentEnd(row));
                    lines.add('\n');
                }
                output.write(lines.array(), 0, lines.length());
            });
            output.finish();
            output.commit();
        }
        return new TypedFeed(TypedRows.ofJsonLines(workshop.duckDb, file), true, inlet, workshop);
    }

    @Override
    public List<Field> fields() {
        return fields;
    }

    @Override
    public Optional<Delimited> layout() {
        return Optional.empty();
    }

    @Override
    public boolean isJson() {
        return isJson;
    }

    @Override
    public Map<String, String> load(FlowSql.Part part) {
        List<String> items = new ArrayList<>();
        fields.forEach(field -> items.add("c" + items.size() + " AS " + Workshop.name(field.name())));
        part.position().ifPresent(name -> items.add(table + "." + Staging.POSITION + " AS " + Workshop.name(name)));
        workshop.duckDb.execute(
                "CREATE VIEW " + part.name() + " AS SELECT " + String.join(", ", items) + " FROM " + table);
        return part.ranks();
    }
}
