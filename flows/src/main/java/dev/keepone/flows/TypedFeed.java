package dev.keepone.flows;

import dev.keepone.core.flow.Field;
import dev.keepone.core.flow.FieldType;
import dev.keepone.core.flow.FlowSql;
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

    /** Takes the type for its text. */
    TypedFeed(TypedRows rows, FieldType text, Workshop workshop) {
        this.workshop = workshop;
        this.isJson = text.equals(FieldType.CELL);
        this.table = workshop.newName();
        List<String> items = new ArrayList<>(List.of(rows.position() + " AS " + Staging.POSITION));
        for (Export.Value value : rows.values()) {
            items.add(value.sql() + " AS c" + fields.size());
            fields.add(new Field(
                    value.name(),
                    value.type().equals("VARCHAR") ? text : FieldType.of(ColumnType.parse(value.type())),
                    true));
        }
        workshop.duckDb.execute(
                "CREATE TABLE " + table + " AS SELECT " + String.join(", ", items) + " FROM " + rows.from());
    }

    /** JSON has no dates, so its strings are as untyped as the cells of a CSV file. */
    static TypedFeed ofJson(Table json, Workshop workshop) {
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
        return new TypedFeed(TypedRows.ofJsonLines(workshop.duckDb, file), FieldType.CELL, workshop);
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
